from itertools import pairwise

import pytest

from kindof import read_taxonomy
from kindof.taxonomy.edits import Add, Create
from kindof.taxonomy.walk import cycles

ODD = ["", "  ", "\t", "-", "???", "007", "a\nb", "a\0b", "🧀", "豆腐", "x" * 5000, "big " * 500, "İ", "the"]


@pytest.fixture(scope="module")
def workbench(bench, pantry):
    return bench(pantry)


def labels(placement):
    return [step.label for step in placement.chain]


def test_a_term_gets_its_chain_with_the_evidence(workbench):
    found = workbench.place("Skarnocks")[0]
    assert (found.term, found.rank, found.node) == ("Skarnocks", 1, None)
    assert labels(found)[-2:] == ["cheese", "food"] and not found.chain[-2].new
    assert found.votes and 0 < found.score <= 1
    assert "salmon" in labels(workbench.place("smoked salmon")[0])


def test_the_report_has_the_documented_columns(workbench):
    report = workbench.place(["hake", "???"])
    assert report.header[:6] == ("term", "rank", "hypernym", "score", "certainty", "chain")
    hake, *_, unplaced = (dict(zip(report.header, row, strict=True)) for row in report.rows())
    assert hake["chain"].startswith(hake["hypernym"]) and hake["chain"].endswith("fish > food")
    assert (unplaced["rank"], unplaced["hypernym"], unplaced["certainty"]) == (1, "", "low")
    assert unplaced["note"]


def test_every_term_is_answered_in_order_however_odd(bench, pantry, method, tmp_path):
    terms = ["hake", *ODD, "hake", "Hake "]
    report = bench(pantry, method=method).place(terms)
    assert [found.term for found in report if found.rank == 1] == terms
    assert all(found.chain or found.note for found in report)
    assert {(found.chain, found.note) for found in report if not found.term.strip()} == {
        ((), "the term is empty")
    }
    report.write_report(tmp_path / "report.tsv")
    assert (tmp_path / "report.tsv").read_bytes().count(b"\n") == len(report) + 1
    report.save(tmp_path / "out.tsv")


def test_a_term_with_no_evidence_is_not_guessed_or_added(workbench):
    report = workbench.place("qzxv")
    assert [(found.hypernym, found.score) for found in report] == [("", 0)] and not report.edits


def test_top_gives_distinct_answers_and_only_the_first_is_applied(workbench):
    report = workbench.place("tomme", top=4)
    assert [found.rank for found in report] == [1, 2, 3, 4]
    assert len({found.chain[0].id for found in report}) == 4
    assert report[0].hypernym == workbench.place("tomme", top=1)[0].hypernym
    assert sum(isinstance(edit, Add) and edit.child == "new:tomme" for edit in report.edits) == 1


def test_ancestors_are_ranked_by_their_score(workbench):
    report = workbench.place("tomme", top=5, ancestors=True)
    assert {"cheese", "food"} <= {found.hypernym for found in report}
    assert all(one.score >= other.score for one, other in pairwise(report))


def test_candidates_limit_the_answers_and_keep_their_spelling(bench, pantry, method):
    workbench, candidates = bench(pantry, method=method), ["Utensils", "fish", "zorblat", ""]
    report = workbench.place(["whisk", "hake", "tomme"], top=3, candidates=candidates)
    assert {found.hypernym for found in report} <= {"Utensils", "fish", ""}
    assert method != "learned" or report[0].hypernym == "Utensils"
    assert [found.chain for found in workbench.place("hake", candidates=[])] == [()]


@pytest.mark.parametrize(
    "extra", [[], [("food", "brie")], [("spoon", "utensil")]], ids=["tree", "cycle", "two tops"]
)
def test_chains_follow_the_taxonomy_to_a_root_without_a_cycle(bench, pairs, method, extra):
    workbench = bench(pairs + extra, method=method)
    terms = [
        "tomme",
        "cheese",
        "food",
        "ladle",
        "whisk",
        "orchard",
        "soft cheese",
        "sea fish",
        "land",
        "entity",
    ]
    report, parents = workbench.place(terms, top=4), workbench.taxonomy.parents
    assert any(found.chain for found in report)
    for found in (found for found in report if found.chain and found.term != "entity"):
        names = [found.term, *labels(found)]
        assert len(set(names)) == len(names)
        assert names[-1] == "entity" or (names[-1] == "food" and not extra)
        for step, above in pairwise(found.chain):
            if not step.new and not set(parents.get(step.id, ())) <= set(names[: names.index(above.label)]):
                assert above.id in parents[step.id]
    assert len(cycles(report.taxonomy)) == len(cycles(workbench.taxonomy))


def test_of_two_nodes_with_one_label_a_chain_takes_just_one(bench, skos):
    concepts = {
        "top": ("stuff", None, None),
        "food": ("food", "top", None),
        "pose": ("pose", "top", None),
        "smile": ("cheese", "pose", None),
        "curd": ("cheese", "food", None),
        "brie": ("brie", "curd", None),
    }
    report = bench(skos(concepts)).place("skarnock", top=3)
    chain = next(found.chain for found in report if found.hypernym == "cheese")
    assert [step.id[6:] for step in chain] in (["curd", "food", "top"], ["smile", "pose", "top"])
    assert Add("new:skarnock", report[0].chain[0].id) in report.edits


def test_a_sure_parent_that_a_known_term_lacks_is_a_new_sense(bench, pantry):
    def placed(high):
        return bench(pantry, parameters={"high": high}).place(["pizza", "brie"], 1, ["dish", "cheese"])

    sure, doubtful = placed(0), placed(2)
    assert [(found.hypernym, found.new_sense) for found in sure] == [("dish", True), ("cheese", False)]
    assert next(sure.rows())[-1] == "new sense" and sure.edits == [Add("pizza", "dish")]
    assert not any(found.new_sense for found in doubtful) and not doubtful.edits


class TestOut:
    def test_only_the_parents_that_a_chain_needs_are_created(self, bench, pantry, written, tmp_path):
        pantry = written("in.tsv", pantry.read_text().replace("whisk\tvegetable\n", ""))
        report = bench(pantry).place(["whisk", "Hake"], top=1, candidates=["utensil", "fish"])
        new = labels(report[0])
        assert new[0] == "utensil" and next(report.rows())[-2] == " | ".join(new)
        assert [edit.label for edit in report.edits if isinstance(edit, Create)] == ["whisk", "Hake", *new]
        report.save(tmp_path / "out.tsv")
        assert set(pantry.read_text().splitlines()) < set((tmp_path / "out.tsv").read_text().splitlines())
        assert read_taxonomy(tmp_path / "out.tsv").taxonomy.parents["hake"] == ["fish"]

    def test_a_term_is_added_once_however_often_it_is_listed(self, workbench):
        report = workbench.place(["Quince", "quinces", "quince", "quince"], top=1, candidates=["fruit"])
        assert report.edits == [Create("new:quince", "Quince", "en"), Add("new:quince", "fruit")]

    def test_a_term_that_is_also_another_s_parent_is_one_node(self, workbench):
        report = workbench.place(
            ["tomme", "Mountain-Cheeses"], top=1, candidates=["mountain cheese", "cheese"]
        )
        assert [node for node in report.taxonomy.nodes if "mountain" in node] == ["new:mountain cheese"]

    def test_the_terms_of_the_taxonomy_gain_a_parent_only_in_a_new_sense(self, bench, pairs, method):
        report = bench(pairs, method=method).place([child.title() for child, _ in pairs])
        gained = {edit.child for edit in report.edits if isinstance(edit, Add)} & report.source.nodes.keys()
        assert gained <= {found.node for found in report if found.new_sense}
        assert all(found.node == found.term.lower() for found in report)

    @pytest.mark.parametrize("name", ["mine.ttl", "mine.obo"])
    def test_a_term_is_matched_under_any_label(self, bench, skos, written, name):
        path = skos({"c": ("Cheeses", None, None), "b": ("Brie|tomme", "c", None)})
        if name == "mine.obo":
            brie = 'id: X:2\nname: Brie\nsynonym: "tomme" EXACT []\nis_a: X:1\n'
            path = written(name, f"format-version: 1.2\n\n[Term]\nid: X:1\nname: Cheeses\n\n[Term]\n{brie}")
        report = bench(path).place(["bries", "TOMME", "skarnock"], top=1, candidates=["cheese"])
        assert report[0].node == report[1].node is not None
        report.save(out := path.with_stem("out"))
        after = read_taxonomy(out).taxonomy
        names = {id: node.name("en") for id, node in after.nodes.items()}
        assert sorted(names.values()) == ["Brie", "Cheeses", "skarnock"]
        assert {(names[link.child], names[link.parent]) for link in after.links} == {
            ("Brie", "Cheeses"),
            ("skarnock", "Cheeses"),
        }
        assert set(path.read_text().splitlines()) < set(out.read_text().splitlines())
