import random
from pathlib import Path

import numpy as np
import pytest

import kindof
from kindof import KindofError, Taxonomy
from kindof.evidence.tables import Tables
from kindof.indexing.manifest import open_index
from kindof.language import BUILT_IN
from kindof.starter import pack_path, starter_taxonomy
from kindof.starter.packing import read_pack, taxonomy_from, write_pack
from kindof.store import under
from kindof.taxonomy.graph import Link, Node, Text
from kindof.taxonomy.walk import ancestors, cycles, roots

STORED = Path(__file__).parents[1] / "stored" / "starter-1.pack"
LABELS = {
    "food": ["food", "foodstuff"],
    "fish": ["fish"],
    "bass": ["bass"],
    "bass#2": ["bass"],
    "pâté": ["pâté"],
}
TAXONOMY = Taxonomy(
    {id: Node(id, tuple(Text(label, "en") for label in labels)) for id, labels in LABELS.items()},
    [Link("fish", "food"), Link("bass", "fish"), Link("bass#2", "food"), Link("pâté", "food")],
)
KINDS = {
    "bird": "sparrow pigeon owl swan parrot",
    "tree": "oak birch maple willow pine",
    "tool": "hammer chisel screwdriver wrench shovel",
    "disease": "measles malaria cholera diabetes asthma",
    "vehicle": "truck bus bicycle tractor van",
    "metal": "copper zinc iron tin silver",
    "garment": "shirt skirt jacket coat sweater",
    "fruit": "apple pear plum peach melon",
}
CLEAN = [(member, kind) for kind, members in KINDS.items() for member in members.split()]


def unpacked(path):
    arrays = read_pack(path)
    return Tables(under("tables", arrays)), taxonomy_from(under("taxonomy", arrays), "en")


def test_a_pack_gives_back_its_tables_and_taxonomy(index, tmp_path):
    before = open_index(index)[1]
    write_pack(tmp_path / "en.pack", before, TAXONOMY)
    after, taxonomy = unpacked(tmp_path / "en.pack")
    assert (taxonomy.nodes, taxonomy.parents) == (TAXONOMY.nodes, TAXONOMY.parents)
    assert after.terms.keys() == before.terms.keys()
    for name, values in before.arrays.items():
        if name.endswith(("count", "counts")):
            assert np.allclose(after.arrays[name], values, rtol=0.2), name
        elif name.endswith("location"):
            assert not after.arrays[name].any()
        elif not name.startswith("vectors"):
            assert np.array_equal(after.arrays[name], values), name
    rows = [tables.arrays["vectors.row"] for tables in (before, after)]
    assert np.array_equal(rows[0] >= 0, rows[1] >= 0) and (rows[0] >= 0).any()
    for name in "vectors.topic", "vectors.slot":
        old, new = (t.arrays[name][row[row >= 0]] for t, row in zip((before, after), rows, strict=True))
        assert np.corrcoef(old.ravel(), new.ravel())[0, 1] > 0.8


def test_version_1_still_opens():
    tables, taxonomy = unpacked(STORED)
    _, senses = tables.rows("senses", tables.terms.find(["hake"]))
    [other] = tables.columns("phrases", tables.rows("phrases", senses)[1], "other")
    assert "fish" in tables.terms.keys(other) and taxonomy.parents == TAXONOMY.parents


def test_a_damaged_pack_is_named(tmp_path):
    (tmp_path / "en.pack").write_bytes(STORED.read_bytes()[:-40])
    with pytest.raises(KindofError, match=r"en\.pack: this starter pack is damaged"):
        read_pack(tmp_path / "en.pack")


@pytest.mark.parametrize("lang", BUILT_IN)
def test_a_shipped_pack_is_small_and_holds_one_tree(lang):
    assert pack_path(lang).stat().st_size <= 8_000_000
    taxonomy = starter_taxonomy(lang)
    assert len(roots(taxonomy)) == 1 and not cycles(taxonomy)


def test_a_clean_taxonomy_is_left_nearly_whole():
    verdicts = [found.verdict for found in kindof.prune(Taxonomy.from_pairs(CLEAN))]
    assert verdicts.count("drop") <= 1 and verdicts.count("keep") >= 0.85 * len(CLEAN)


def test_a_mostly_wrong_list_does_not_teach_its_errors():
    chance, right = random.Random(1), CLEAN[::5]
    wrong = [
        (m, chance.choice([k for k in KINDS if k != kind])) for m, kind in CLEAN if (m, kind) not in right
    ]
    verdicts = [found.verdict for found in kindof.prune(Taxonomy.from_pairs(right + wrong))]
    assert verdicts[: len(right)].count("drop") <= 1 and verdicts[: len(right)].count("keep") >= 6
    assert verdicts[len(right) :].count("keep") <= len(wrong) / 4 <= verdicts.count("drop")


def test_a_chain_takes_the_sense_that_fits_the_term(skos):
    concepts = {
        "top": ("topic", None, None),
        "material": ("material", "top", None),
        "music": ("music", "top", None),
        "stone": ("rock", "material", None),
        "sound": ("rock", "music", None),
    }
    report = kindof.place(["granite", "punk rock"], skos(concepts), top=1, candidates=["rock"])
    assert [found.chain[0].id for found in report] == ["urn:x:stone", "urn:x:sound"]


def test_with_no_set_up_a_term_gets_its_whole_chain():
    chain = [step.label for step in kindof.place("brie")[0].chain]
    assert "cheese" in chain and chain[-1] == "entity"


def test_an_index_adds_to_the_starter_pack(index, pantry):
    report = kindof.place(
        ["skarnock", "cabbage"], pantry, index=index, top=1, candidates=["cheese", "vegetable"]
    )
    assert [(found.hypernym, bool(found.quotes)) for found in report] == [
        ("cheese", True),
        ("vegetable", False),
    ]


def test_a_chain_does_not_enter_a_word_s_other_sense():
    chain = [step.label for step in kindof.place("classic rock")[0].chain]
    assert chain and not {"mineral", "stone", "material"} & set(chain)


def test_a_list_tells_what_its_unknown_words_are():
    drugs = ["ampicillin", "penicillin", "amoxicillin", "erythromycin", "tetracycline", "streptomycin"]
    report = kindof.place([*drugs, "neomycin", "ciprofloxacin", "zorvaxicillin"], top=1)
    assert {"antibiotic", "drug"} & {step.label for step in report[-1].chain}


def test_a_chain_leaves_the_taxonomy_only_for_another_sense():
    report = kindof.place(["powder room", "written agreement", "smoky quartz", "urban planning"], top=1)
    assert all(found.chain and not any(step.new for step in found.chain[1:]) for found in report)


def test_a_word_has_the_senses_that_its_hyponyms_need():
    taxonomy = starter_taxonomy("en")
    assert "music" in ancestors(taxonomy, "rap rock") and "material" in ancestors(taxonomy, "igneous rock")
    assert "person" not in ancestors(taxonomy, "oxidizing agent")


def test_a_term_that_keeps_its_best_parent_is_offered_no_other():
    *_, doubled, alone = kindof.prune(Taxonomy.from_pairs([*CLEAN, ("sparrow", "metal"), ("heron", "metal")]))
    assert "keep" not in (doubled.verdict, alone.verdict)
    assert doubled.better is None and alone.better.hypernym == "bird"
