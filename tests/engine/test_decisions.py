"""A reviewer has the last word, in every job."""

import pytest

from kindof.review import Decision, Journal, Term
from kindof.taxonomy.edits import Add, Drop


@pytest.fixture(params=["mapping", "file"])
def decided(request, tmp_path):
    def decide(rulings):
        if request.param == "mapping":
            return rulings
        Journal(path := tmp_path / "decisions.jsonl").append(
            [
                Decision("accept" if right else "reject", Term(child), Term(parent, parent), "en")
                for (child, parent), right in rulings.items()
            ]
        )
        return path

    return decide


def test_prune_obeys(bench, pantry, decided, method):
    rulings = {("pizza", "cheese"): True, ("brie", "cheese"): False}
    report = bench(pantry, decisions=decided(rulings), method=method).prune()
    found = {found.child: found for found in report}
    assert (found["pizza"].verdict, found["pizza"].note) == ("keep", "accepted in review")
    assert (found["brie"].verdict, found["brie"].note) == ("drop", "rejected in review")
    assert "cheese" not in report.taxonomy.parents.get("brie", ())


def test_a_rejected_parent_is_not_suggested(bench, pantry, decided):
    report = bench(pantry, decisions=decided({("pizza", "cheese"): False, ("pizza", "dish"): False})).prune()
    better = next(found.better for found in report if found.child == "pizza")
    assert better is None or better.hypernym not in ("dish", "cheese")


@pytest.mark.parametrize("parent", [Term("bread", "bread"), Term("street snack")], ids=["node", "new term"])
def test_prune_moves_a_term_where_the_reviewer_put_it(bench, pantry, tmp_path, parent):
    move = Decision("move", Term("pizza", "pizza"), Term("cheese", "cheese"), "en", chain=(parent,))
    Journal(tmp_path / "decisions.jsonl").append([move])
    after = bench(pantry, decisions=tmp_path / "decisions.jsonl").prune().taxonomy
    assert [after.nodes[node].name("en") for node in after.parents["pizza"]] == [parent.label]


@pytest.mark.parametrize("pair", [("urn:x:b", "urn:x:c"), ("Brie", "urn:x:c"), ("brie", "Cheese")], ids=str)
def test_an_end_is_a_node_s_id_or_a_term(bench, skos, pair):
    path = skos({"c": ("cheese", None, None), "b": ("Brie", "c", None)})
    assert Drop("urn:x:b", "urn:x:c") in bench(path, decisions={pair: False}).prune().edits


@pytest.mark.parametrize("top", [None, 3])
def test_place_obeys(bench, pantry, decided, method, top):
    rulings = {("Hake", "fish"): False, ("tomme", "bread"): True, ("qzxv", "fruit"): True}
    report = bench(pantry, decisions=decided(rulings), method=method).place(["hake", "Tomme", "qzxv"], top)
    assert "fish" not in [found.hypernym for found in report if found.term == "hake"]
    assert [(found.hypernym, found.certainty) for found in report if found.rank == 1][1:] == [
        ("bread", "high"),
        ("fruit", "high"),
    ]
    assert report.taxonomy.parents["new:tomme"] == ["bread"]


def test_a_known_term_gains_the_parent_that_was_accepted(bench, pantry):
    assert bench(pantry, decisions={("brie", "food"): True}).place("brie").edits == [Add("brie", "food")]


@pytest.mark.parametrize("parent", ["utensil", "zorblat"])
def test_an_accepted_parent_may_be_new(bench, pantry, parent):
    report = bench(pantry, decisions={("hake", parent): True}).place("hake")
    assert report.taxonomy.parents["new:hake"] == [f"new:{parent}"]


def test_build_obeys(bench, decided):
    rulings = {("brie", "cheese"): False, ("hake", "fish"): False, ("tomme", "bread"): True}
    workbench = bench(decisions=decided(rulings))
    for built in (
        workbench.build(),
        workbench.build(["brie", "cheese", "tomme", "bread", "hake", "fish"], "food"),
    ):
        links = {
            (child.partition("#")[0], parent.partition("#")[0]) for child, parent, *_ in built.taxonomy.links
        }
        assert {pair: pair in links for pair in rulings} == rulings


def test_build_does_not_fall_back_on_a_rejected_link(bench):
    rulings = {}
    for _ in range(3):
        taxonomy = bench(decisions=rulings).build().taxonomy
        links = {("brie", taxonomy.nodes[parent].name("en")) for parent in taxonomy.parents.get("brie", ())}
        assert links.isdisjoint(rulings)
        rulings |= dict.fromkeys(links, False)
