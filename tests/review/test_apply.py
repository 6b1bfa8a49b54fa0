import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from kindof import KindofError, Taxonomy, apply, read_taxonomy
from kindof.cli import kindof
from kindof.review import Decision, Decisions, Journal, Term, default_path
from kindof.review.catalogue import Catalogue
from kindof.review.changes import Revision
from kindof.taxonomy.edits import apply_edits
from kindof.taxonomy.graph import Link, Node, Text
from kindof.taxonomy.walk import cycles

FOOD = "hyponym;hypernym\r\ncheese;food\r\ndish;food\r\nPizza;cheese\r\ncalzone;pizza\r\n"
SKOS = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix : <http://example.org/> .
# Kept as it is.
:mineral a skos:Concept ; skos:prefLabel "mineral"@en .
:music a skos:Concept ; skos:prefLabel "music"@en .
:rock a skos:Concept ; skos:prefLabel "rock"@en ; skos:broader :mineral .
"""


def term(text):
    """A leading plus marks a term that is no node."""
    return Term(text[1:]) if text[0] == "+" else Term(text.rpartition("/")[2], text)


def decision(action, hyponym, hypernym, *chain):
    return Decision(action, term(hyponym), term(hypernym), "en", tuple(map(term, chain)))


@pytest.fixture
def food(tmp_path):
    path = tmp_path / "food.csv"
    path.write_bytes(FOOD.encode())
    return path


def applied(path, *decisions):
    Journal(default_path(path)).append(decisions)
    out = path.with_stem("out")
    return [" ".join(str(change).split()) for change in apply(path, default_path(path), out)], out


def test_only_the_approved_lines_change(food):
    changes, out = applied(
        food,
        decision("move", "pizza", "cheese", "dish"),
        decision("accept", "cheese", "food"),
        decision("defer", "dish", "food"),
        decision("reject", "+tofu", "cheese"),
    )
    assert out.read_bytes().decode() == FOOD.replace("Pizza;cheese", "Pizza;dish")
    assert changes == ["removed Pizza > cheese (descendants: 1)", "added pizza > dish (descendants: 1)"]


def test_new_steps_are_created_once_and_a_second_run_changes_nothing(food):
    changes, out = applied(
        food,
        decision("accept", "+brie", "+soft cheese", "+soft cheese", "cheese"),
        decision("accept", "+Époisses", "+soft cheese", "+soft cheese", "cheese"),
    )
    assert (
        out.read_bytes().decode()
        == FOOD + "brie;soft cheese\r\nsoft cheese;cheese\r\nÉpoisses;soft cheese\r\n"
    )
    assert changes.count("created soft cheese") == 1
    assert apply(out, default_path(food), food.with_stem("again")) == []


def test_a_rejected_link_does_not_come_in_on_another_terms_chain(food):
    _, out = applied(
        food,
        decision("accept", "+brie", "+soft cheese", "+soft cheese", "dish"),
        decision("move", "+soft cheese", "dish", "cheese"),
    )
    assert read_taxonomy(out).taxonomy.parents["soft cheese"] == ["cheese"]


def test_a_new_step_is_not_mistaken_for_its_namesake(tmp_path):
    (path := tmp_path / "things.ttl").write_text(SKOS)
    music = "http://example.org/music"
    _, out = applied(path, decision("accept", "+grunge", "+rock", "+rock", music))
    graph = read_taxonomy(out).taxonomy
    [sense] = graph.children[music]
    assert sense != "http://example.org/rock" and graph.nodes[sense].name("en") == "rock"
    assert out.read_text().startswith(SKOS)
    assert apply(out, default_path(path), tmp_path / "again.ttl") == []


def test_a_link_can_be_turned_round(food):
    _, out = applied(
        food, decision("move", "pizza", "cheese", "calzone"), decision("reject", "calzone", "pizza")
    )
    assert read_taxonomy(out).taxonomy.parents["pizza"] == ["calzone"]


def test_what_needs_attention_is_listed(food):
    changes, out = applied(
        food,
        decision("reject", "cheese", "food"),
        decision("accept", "+stout", "beer", "beer"),
        decision("accept", "pizza", "calzone", "calzone"),
    )
    assert changes == [
        "removed cheese > food (descendants: 2; left with no parent)",
        "skipped stout > beer (no longer in the taxonomy)",
        "skipped pizza > calzone (would make a cycle)",
    ]
    assert read_taxonomy(out).taxonomy.nodes.keys() == read_taxonomy(food).taxonomy.nodes.keys()


def test_inputs_are_never_overwritten(food):
    Journal(default_path(food))
    for out in (food, default_path(food)):
        with pytest.raises(KindofError, match="already an input"):
            apply(food, default_path(food), out)


def test_the_command_finds_the_decisions_and_writes_a_report(food, tmp_path):
    Journal(default_path(food)).append([decision("reject", "calzone", "pizza")])
    out, report = tmp_path / "out.csv", tmp_path / "changes.tsv"
    result = CliRunner().invoke(kindof, ["apply", str(food), "--out", str(out), "--report", str(report)])
    assert "1 removed" in result.output
    assert report.read_text().splitlines()[1].startswith("removed\tcalzone\tpizza\t0\tleft with no parent")


NODES = st.sampled_from("abcde")
TERMS = NODES | st.sampled_from(["+x", "+y"])


@given(st.lists(st.tuples(TERMS, TERMS, st.lists(TERMS, min_size=1, max_size=2)), max_size=8))
def test_no_decisions_make_a_cycle_lose_a_node_or_keep_a_rejected_link(moves):
    nodes = {name: Node(name, (Text(name),)) for name in "abcde"}
    before = Taxonomy(nodes, [Link(*pair) for pair in ("ba", "cb", "dc", "eb")])
    decisions = Decisions(tuple(decision("move", child, parent, *chain) for child, parent, chain in moves))
    after = apply_edits(before, Revision(Catalogue(before, "en"), decisions).edits)
    assert not cycles(after) and nodes.keys() <= after.nodes.keys()
    for child, parent, *_ in after.links:
        assert child != parent
        assert decisions.rulings.get((after.nodes[child].name("en"), after.nodes[parent].name("en")), True)
