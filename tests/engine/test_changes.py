"""Whatever a method answers, the edits keep the taxonomy whole."""

from hypothesis import given
from hypothesis import strategies as st

from kindof import Judgement, Placement, Taxonomy
from kindof.decide.changes import placement_edits, pruning_edits
from kindof.decide.results import Step
from kindof.taxonomy.edits import apply_edits
from kindof.taxonomy.walk import cycles

NODES, NEW = list("abcdefg"), ["vimp", "gralt", "zorblat"]
STEPS = [Step(node, node) for node in NODES] + [Step(f"new:{term}", term, new=True) for term in NEW]
chains = st.lists(st.sampled_from(STEPS), min_size=1, max_size=4, unique=True).map(tuple)
upward = st.lists(st.sampled_from(NODES), min_size=2, max_size=2, unique=True).map(sorted).map(tuple)
taxonomies = st.lists(upward, max_size=12).map(
    lambda links: Taxonomy.from_pairs([*links, *((node, "") for node in NODES)])
)


@given(taxonomies, st.data())
def test_pruning_loses_no_node_makes_no_cycle_and_reports_each_orphan(taxonomy, data):
    judgements = []
    for child, parent in dict.fromkeys(link[:2] for link in taxonomy.links):
        chain = data.draw(chains.filter(lambda chain, old=parent: chain[0].id != old))
        better = Placement(child, 1, chain, 0.9, data.draw(st.sampled_from(["high", "low"])))
        verdict = data.draw(st.sampled_from(["drop", "unsure"]))
        judgements.append(Judgement(child, parent, verdict, 0.1, child, parent, better))
    edits, orphans = pruning_edits(judgements, taxonomy, "en")
    after = apply_edits(taxonomy, edits)
    assert not cycles(after) and taxonomy.nodes.keys() <= after.nodes.keys()
    assert set(orphans) == taxonomy.parents.keys() - after.parents.keys()
    assert all(found.parent in after.parents[found.child] for found in judgements if found.verdict != "drop")


@given(taxonomies, st.lists(st.tuples(st.sampled_from(NODES + NEW), chains), max_size=8))
def test_placing_only_adds_and_makes_no_cycle(taxonomy, answers):
    placements = [
        Placement(term, 1, chain, 0.9, "high", term if term in NODES else None, term in NODES, key=term)
        for term, chain in answers
    ]
    after = apply_edits(taxonomy, placement_edits(placements, taxonomy, "en"))
    assert not cycles(after) and after.links[: len(taxonomy.links)] == taxonomy.links
    assert len({node.name("en") for node in after.nodes.values()}) == len(after.nodes)
