import sys
from dataclasses import replace

import numpy as np
import pytest

import kindof
from kindof import KindofError, Taxonomy, Workbench
from kindof.arrays import unit
from kindof.decide.setting import Setting
from kindof.evidence.describing import descriptions
from kindof.evidence.encoder import Encoder, open_encoder
from kindof.evidence.terms import Terms
from kindof.sources import open_evidence
from kindof.voters import encoder as voter
from kindof.voters.ballot import Pairs

UNHEARD_OF = {"cheese": "zorbel", "tool": "quindrap", "bird": "vulmick"}


@pytest.fixture
def encoded():
    return []


@pytest.fixture
def fake(kinds, encoded, tmp_path, monkeypatch):
    """An encoder that knows each kind's members, and one more that no other source has heard of."""
    monkeypatch.setenv("KINDOF_CACHE", str(tmp_path / "cache"))
    return _fake(kinds, encoded)


def _fake(kinds, encoded):
    kind_of = {term: kind for kind in kinds for term in (kind, UNHEARD_OF[kind], *kinds[kind])}

    def direction(text):
        return np.random.default_rng(list(text.encode())).standard_normal(64)

    def compute(texts):
        encoded.extend(texts)
        return unit(np.array([direction(t) + 2 * direction(kind_of.get(t.split(":")[0], t)) for t in texts]))

    return Encoder("fake", compute)


@pytest.fixture
def options(kinds, index, monkeypatch):
    monkeypatch.setattr("kindof.workbench.open_encoder", lambda name: _fake(kinds, []))
    return {"index": index, "starter": False, "encoder": "fake"}


def test_only_new_texts_are_encoded(fake, kinds, encoded):
    first = fake.vectors(["brie", "owl", "brie"])
    second = _fake(kinds, encoded).vectors(["owl", "feta", "brie"])
    assert encoded == ["owl", "brie", "feta"]
    assert (second[[2, 0, 2]] == first).all()


def test_a_damaged_cache_only_costs_time(fake, tmp_path):
    first = fake.vectors(["brie"])
    [stored] = (tmp_path / "cache").iterdir()
    stored.write_bytes(b"damaged" * 100)
    assert (fake.vectors(["brie"]) == first).all()


def test_a_description_quotes_the_definition(index):
    terms = Terms.of(open_evidence(index, None, starter=False), ["Brie", "zorbel"])
    assert descriptions(terms) == ["brie: A soft cheese from France", "zorbel"]


def test_a_starter_pack_describes_by_defining_words():
    [text] = descriptions(Terms.of(open_evidence(None, "en", starter=True), ["heron"]))
    assert text.startswith("heron: ")
    assert "bird" in text


def test_a_link_has_no_say_in_its_own_judgement(fake, index, taxonomy):
    evidence, pairs = open_evidence(index, None, starter=False), [link.spelling for link in taxonomy.links]

    def heard(links):
        setting = Setting(replace(evidence, encoder=fake), Taxonomy.from_pairs(links))
        ballot = setting.ballot(Terms.of(setting.evidence, ["heron"]))
        pair = Pairs(ballot, np.zeros(1, int), setting.evidence.ids(["tool"]))
        votes = {name: pair.forward(scores) for name, scores in voter.vote(ballot).items()}
        return {name: float(value[0]) for name, value in (votes | voter.measure(ballot, pair)).items()}

    others = [pair for pair in pairs if pair[0] != "heron"]
    assert heard([*others, ("heron", "tool")]) == pytest.approx(heard(others), abs=1e-3)


def test_it_places_terms_that_nothing_else_knows(options, taxonomy):
    placed = kindof.place(UNHEARD_OF.values(), taxonomy, top=1, **options)
    assert {found.hypernym: found.term for found in placed} == UNHEARD_OF
    assert all("encoder" in dict(found.votes) for found in placed)


def test_it_tells_right_links_from_wrong(options, taxonomy):
    bench = Workbench(taxonomy, **options)
    assert bench.explain("zorbel", "cheese").score > bench.explain("zorbel", "tool").score


def test_answers_stay_among_the_allowed(options, taxonomy):
    placed = kindof.place("zorbel", taxonomy, top=5, candidates=["tool", "bird"], **options)
    assert {found.hypernym for found in placed} <= {"tool", "bird", ""}


def test_it_copes_with_no_examples_and_no_terms(options, taxonomy):
    assert [found.hypernym for found in kindof.place("brie", Taxonomy(), top=1, **options)] != [""]
    assert not list(kindof.place([], taxonomy, **options))


def test_it_can_be_switched_off(options, taxonomy):
    assert "encoder" in Workbench(taxonomy, **options).voters
    off = kindof.place("brie", taxonomy, without=["encoder"], **options)
    assert list(off) == list(kindof.place("brie", taxonomy, **options | {"encoder": None}))


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "huggingface_hub", None)
    with pytest.raises(KindofError, match=r"pip install \"\.\[encoder\]\""):
        open_encoder("some/model")


@pytest.mark.parametrize("files", [["pytorch_model.bin"], ["model.safetensors", "2_Dense/pytorch_model.bin"]])
def test_pickles_are_refused(tmp_path, files):
    (tmp_path / "2_Dense").mkdir()
    for name in files:
        (tmp_path / name).touch()
    with pytest.raises(KindofError, match="no pickles"):
        open_encoder(tmp_path)


@pytest.fixture
def model(tmp_path):
    pytest.importorskip("sentence_transformers", reason="the 'encoder' extra is not installed")
    from transformers import BertConfig, BertModel, BertTokenizer

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "brie", "owl"]
    BertTokenizer(vocab={word: number for number, word in enumerate(words)}).save_pretrained(tmp_path)
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 16}
    BertModel(BertConfig(vocab_size=len(words), **sizes)).save_pretrained(tmp_path)
    return tmp_path


def test_a_model_is_loaded_from_its_folder(model):
    vectors = open_encoder(model).vectors(["brie", "owl", "owl " * 1000])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=0.02)
    assert (vectors[0] != vectors[1]).any()


def test_changed_weights_are_not_served_from_the_cache(model):
    open_encoder(model).vectors(["brie"])
    (model / "model.safetensors").write_bytes(b"damaged")
    with pytest.raises(KindofError, match=r"cannot load this encoder: [^\n]+$"):
        open_encoder(model).vectors(["brie"])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("modules.json", '[{"idx": 0, "name": "0", "path": "", "type": "own.Model"}]'),
        ("config.json", '{"model_type": "own", "auto_map": {"AutoConfig": "own.Model"}}'),
    ],
)
def test_the_code_of_a_model_is_not_run(model, name, content):
    (model / name).write_text(content)
    (model / "own.py").write_text(f"open({str(model / 'ran')!r}, 'w').close()\nclass Model: ...\n")
    with pytest.raises(KindofError, match="cannot load this encoder"):
        open_encoder(model).vectors(["brie"])
    assert not (model / "ran").exists()
