import pytest
from hypothesis import given
from hypothesis import strategies as st

from kindof.decide import arrange as arranging
from kindof.decide.arrange.roster import ROOT
from kindof.decide.arrange.tree import Arc, best_tree
from kindof.errors import KindofError
from kindof.workbench import Workbench

TREE = {
    "musical instrument": None,
    "guitar": "stringed instrument",
    "electric guitar": "guitar",
    "violin": "stringed instrument",
    "stringed instrument": "musical instrument",
    "wind instrument": "musical instrument",
    "flute": "wind instrument",
    "drum": "musical instrument",
    "snare drum": "drum",
    "bass drum": "drum",
}
TOP, *TERMS = TREE


def arranged(terms, root=TOP, **options):
    built = Workbench(lang="en", **options).build(terms, root)
    return [link.spelling for link in built.taxonomy.links], built.unplaced


def top_of(term, links):
    parents = dict(links)
    for _ in links:
        term = parents.get(term, term)
    return term


def test_a_domain_finds_its_tree():
    links, unplaced = arranged(TERMS)
    assert not unplaced
    for term in "electric guitar", "guitar", "violin", "stringed instrument", "snare drum":
        assert (term, TREE[term]) in links
    assert {top_of(term, links) for term in TERMS} == {TOP}


def test_order_case_repeats_and_a_listed_root_change_nothing():
    links, _ = arranged(TERMS)
    untidy = [*map(str.title, reversed(TERMS)), "", " ", "GUITAR", TOP]
    again, unplaced = arranged(untidy)
    assert {(child.lower(), parent.lower()) for child, parent in again} == set(links)
    assert ("Electric Guitar", "Guitar") in again
    assert not unplaced


def test_terms_with_one_key_stay_apart_and_one_takes_the_children():
    parents = dict(arranged([*TERMS, "drums"])[0])
    assert parents["drums"] == parents["drum"]
    assert parents["snare drum"] == "drum"


def test_a_term_with_no_evidence_is_unplaced_unless_it_has_children():
    links, unplaced = arranged([*TERMS, "qzxv", "wvklp", "small wvklp"])
    assert unplaced == ["qzxv"]
    assert ("small wvklp", "wvklp") in links
    assert top_of("wvklp", links) == TOP


def test_without_a_root_the_result_is_a_forest():
    links, _ = arranged(["guitar", "electric guitar", "tree", "oak", "pine"], None)
    assert set(links) == {("electric guitar", "guitar"), ("oak", "tree"), ("pine", "tree")}


def test_a_reviewer_is_obeyed():
    decisions = {
        ("new:violins", "drum"): True,
        ("electric guitar", "guitar"): False,
        ("flute", "not listed"): True,
    }
    links, _ = arranged(TERMS, decisions=decisions)
    assert [parent for child, parent in links if child == "violin"] == ["drum"]
    assert ("electric guitar", "guitar") not in links
    assert {end for link in links for end in link} <= set(TREE)


@pytest.mark.parametrize("method", ["paper2020", "paper2016"])
def test_the_papers_methods_arrange_too(method):
    links, unplaced = arranged(TERMS, method=method)
    assert links
    assert {top_of(term, links) for term in TERMS if term not in unplaced} == {TOP}


@pytest.mark.parametrize("terms", [[], [TOP], ["qzxv"], ["?"], ["x" * 5000]])
@pytest.mark.parametrize("root", [TOP, None])
def test_lists_with_nothing_to_arrange(terms, root):
    assert arranged(terms, root) == ([], [term for term in terms if term != root])


def test_refusals(monkeypatch):
    with pytest.raises(KindofError, match="root is blank"):
        arranged(TERMS, " ")
    monkeypatch.setattr(arranging, "MOST_TERMS", 3)
    with pytest.raises(KindofError, match="limit is 3"):
        arranged(TERMS)


def test_the_likelier_link_of_a_cycle_wins_and_the_loser_takes_its_next():
    firm = [Arc(1, 2, 0.9), Arc(2, 1, 0.8), Arc(2, 3, 0.3)]
    spare = [Arc(4, 3, 0.1), Arc(3, 5, 0.1)]
    assert best_tree(6, firm, spare, {}, rooted=True) == [firm[0], firm[2], spare[1], Arc(5, ROOT, 0.0)]


def test_children_leave_a_term_that_may_not_reach_the_root():
    firm = [Arc(1, 2, 0.9), Arc(1, ROOT, 0.3)]
    assert best_tree(3, firm, [], {(2, ROOT): False}, rooted=True) == [firm[1]]


def test_a_deep_chain_of_accepted_links():
    ruled = {(term, term - 1): True for term in range(1, 20_000)}
    assert len(best_tree(20_000, [], [], ruled, rooted=True)) == len(ruled)


numbers = st.integers(0, 7)
arcs = st.lists(st.builds(Arc, numbers, numbers, st.just(0.5)), max_size=12)


@given(arcs, arcs, st.dictionaries(st.tuples(numbers, numbers), st.booleans(), max_size=8))
def test_every_way_up_ends_at_the_root(firm, spare, ruled):
    links = {arc[:2] for arc in best_tree(8, firm, spare, ruled, rooted=True)}
    assert all(ruled.get(link, True) for link in links)
    level = {child for child, _ in links}
    assert {parent for _, parent in links} - level <= {ROOT}
    for _ in range(8):
        level = {parent for child, parent in links if child in level}
    assert not level
