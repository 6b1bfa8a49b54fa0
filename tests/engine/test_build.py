import pytest

import kindof
from kindof.taxonomy.walk import cycles, roots

BANK = """\
bass\tA fish of lakes and rivers.
bass\tA singer with the lowest voice in a choir.
perch\tA fish of lakes.
tenor\tA singer with a high voice in a choir.
fish\tAn animal that lives in water.
singer\tA musician who uses the voice.
zorblat\tA kind of vimp.
vimp\tA kind of zorblat.
"""


def parents_of(taxonomy, label):
    names = {id: node.name("en") for id, node in taxonomy.nodes.items()}
    return [names[link.parent] for link in taxonomy.links if names[link.child] == label]


def test_every_node_reaches_the_one_root(bench, method):
    built = bench(method=method).build()
    assert not cycles(built.taxonomy) and roots(built.taxonomy) == ["entity"]
    assert built.taxonomy.nodes.keys().isdisjoint(built.unplaced)
    assert all(0 <= score <= 1 for score, _ in built.scores.values())
    assert method != "learned" or "cheese" in parents_of(built.taxonomy, "brie")


def test_a_limit_bounds_the_nouns(bench):
    built = bench().build(limit=3)
    assert len({node.partition("#")[0] for node in built.scores}) + len(built.unplaced) <= 3


def test_senses_stay_distinct_in_a_table(bench, written, tmp_path):
    kindof.index(dictionaries=written("words.tsv", BANK), out=tmp_path / "index")
    senses = {("bass", "fish"): True, ("bass", "singer"): True}
    built = bench(index=tmp_path / "index", decisions=senses).build()
    assert not cycles(built.taxonomy) and roots(built.taxonomy) == ["entity"]
    built.save(tmp_path / "out.tsv")
    built.write_report(tmp_path / "report.tsv")
    for name in "out.tsv", "report.tsv":
        back = kindof.read_taxonomy(tmp_path / name).taxonomy
        assert back.parents == built.taxonomy.parents
        assert parents_of(back, "bass") == ["fish", "singer"] and len(back.parents["bass"]) == 1


def test_a_list_is_arranged_under_its_root(bench):
    built = bench().build(["Brie", "cheese", "hake", "fish", "qzxv"], "food")
    assert roots(built.taxonomy) == ["food"] and built.taxonomy.parents["brie"] == ["cheese"]
    assert built.unplaced == ["qzxv"] and list(built.rows())[-1][:2] == ("qzxv", "")


@pytest.mark.parametrize("pack", ["german-pack", None], ids=["a folder", "a bare code"])
def test_a_language_with_no_starter_pack(examples, written, tmp_path, method, pack):
    lines = ["Der Hund ist ein Tier.", "Die Katze ist ein Tier.", "Die Amsel ist ein Vogel im Baum."]
    words = written("words.tsv", "Hund\tEin Tier im Haus.\nAmsel\tEin Vogel.\nEiche\tEin Baum.\n")
    lang, out = str(examples / pack) if pack else "de", tmp_path / "index"
    kindof.index(written("text.txt", "\n".join(lines * 5)), dictionaries=words, lang=lang, out=out)
    links = [("Hund", "Tier"), ("Katze", "Tier"), ("Vogel", "Tier"), ("Eiche", "Baum")]
    workbench = kindof.Workbench(kindof.Taxonomy.from_pairs(links), index=out, method=method)
    assert workbench.lang == "de"
    assert [(found.hyponym, found.hypernym) for found in workbench.prune()] == links
    [apple] = workbench.place("Apfelbaum", top=1)
    assert method != "learned" or not pack or apple.hypernym == "Baum"
    assert kindof.place("Amsel", index=out, method=method)[0].term == "Amsel"
    built = workbench.build().taxonomy
    assert not cycles(built) and (not pack or len(roots(built)) == 1)
    assert not cycles(workbench.build(["Amsel", "Vogel", "Hund"], "Tier").taxonomy)
