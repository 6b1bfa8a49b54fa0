"""Judge the links of a taxonomy, and find a better parent where one is doubtful."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from kindof.arrays import ranks_within
from kindof.decide.answers import placements, quotes_of, votes_of
from kindof.decide.chains import Chains
from kindof.decide.method import Request, Scored
from kindof.decide.place import decided
from kindof.decide.results import ACCEPTED, REJECTED, Judgement, Placement, Verdict
from kindof.evidence.terms import Terms
from kindof.taxonomy.graph import Link, Node, Taxonomy
from kindof.taxonomy.walk import cycles

Pair = tuple[str, str]
_PLAUSIBLE = 0.1
TOPICAL = "skos:broader may be topical rather than is-a, so it is not dropped"


def weigh(chains: Chains, terms: Terms, scored: Scored) -> Iterator[Judgement]:
    """A judgement for each entry, its names still to be filled in."""
    votes, quotes = votes_of(scored, chains.method.voters), quotes_of(terms, scored)
    facts = scored.score.tolist(), scored.accepted.tolist(), scored.certain.tolist(), votes, quotes
    for score, accepted, certain, said, quoted in zip(*facts, strict=True):
        verdict: Verdict = "keep" if accepted else "drop" if certain else "unsure"
        yield Judgement("", "", verdict, score, votes=said, quotes=quoted)


def judge(chains: Chains, links: Sequence[Link], *, strict: bool = False) -> list[Judgement]:
    """A judgement for each link. With `strict`, a `broader` link is held to be is-a like any other."""
    setting = chains.setting
    pairs = list(dict.fromkeys(link[:2] for link in links))
    link, terms, rows, ids = setting.asked(pairs)
    # A repair should bring in as little as it can: a node of the taxonomy, or else of the core ontology.
    allowed = setting.is_node(np.arange(setting.evidence.size))
    allowed[list(chains.core)] = True
    request = Request(3, allowed, senses=False)
    scored, repairs = chains.method.review(terms, rows, ids, request)
    # A link is as good as its best pair of labels, and is dropped only if that one is.
    best = np.flatnonzero(ranks_within(link, scored.score + scored.accepted) == 0)
    judged = dict(
        zip(
            (pairs[place] for place in link[best].tolist()),
            weigh(chains, terms, scored.select(best)),
            strict=True,
        )
    )
    topical = set() if strict else {link[:2] for link in links if link.relation == "broader"}
    judged = {pair: _overruled(chains, pair, judged.get(pair), pair in topical) for pair in pairs}
    _doubt_cycles(judged)
    children = [""] * len(terms)
    for row, place in zip(rows.tolist(), link.tolist(), strict=True):
        children[row] = pairs[place][0]
    doubted = np.array([judged[pair].verdict != "keep" for pair in pairs], bool)[link]
    if len(overruled := np.setdiff1d(rows[doubted], rows[~scored.accepted])):
        more = chains.method.propose(terms.select(overruled), request)
        repairs = Scored.joined([repairs, more.at(overruled)])
    kept = {pair for pair, found in judged.items() if found.verdict == "keep"}
    better = _better_parents(chains, terms, children, repairs, kept) | dict(_moves(chains, judged))

    nodes, results = setting.taxonomy.nodes, []
    first_lines: dict[Pair, int] = {}
    for child, parent, _, line, spelling in links:
        found = judged[child, parent]
        names = spelling or (nodes[child].name(setting.lang), nodes[parent].name(setting.lang))
        note = found.note
        if (first := first_lines.get((child, parent))) is not None:
            note = _noted(note, f"repeats line {first}" if first else "repeats an earlier link")
        first_lines.setdefault((child, parent), line)
        alternative = None if found.verdict == "keep" else better.get(child)
        results.append(
            Judgement(
                *names,
                found.verdict,
                found.score,
                child,
                parent,
                alternative,
                found.votes,
                found.quotes,
                note,
            )
        )
    return results


def _noted(note: str, more: str) -> str:
    return f"{note}; {more}" if note else more


def _overruled(chains: Chains, pair: Pair, found: Judgement | None, topical: bool) -> Judgement:
    """What a reviewer or the structure says counts before any evidence."""
    if found is None:
        named = (chains.setting.first_labels(pair) >= 0).all()
        found = Judgement(
            "",
            "",
            "unsure",
            0.5,
            note="both ends are one term" if named else "an end has no label in this language",
        )
    if (ruling := chains.setting.rulings.get(pair)) is not None:
        verdict: Verdict = "keep" if ruling else "drop"
        return replace(found, verdict=verdict, score=float(ruling), note=ACCEPTED if ruling else REJECTED)
    if pair[0] == pair[1]:
        return replace(found, verdict="drop", score=0.0, note="a link from a term to itself")
    return replace(found, verdict="unsure", note=TOPICAL) if topical and found.verdict == "drop" else found


def _doubt_cycles(judged: dict[Pair, Judgement]) -> None:
    """Some link of a cycle must be wrong, so the weakest is not kept, and all are reported."""
    parents = {parent for _, parent in judged}
    inner = [Link(*pair) for pair in judged if pair[0] in parents]  # A leaf is in no cycle.
    graph = Taxonomy({end: Node(end, ()) for link in inner for end in link[:2]}, inner)
    for group in map(set, cycles(graph)):
        inside = sorted((node, up) for node in group for up in graph.parents[node] if up in group)
        weakest = min(inside, key=lambda pair: judged[pair].score)
        for pair in inside:
            found = judged[pair]
            doubted = pair == weakest and found.verdict == "keep" and found.note != ACCEPTED
            verdict = "unsure" if doubted else found.verdict
            judged[pair] = replace(found, verdict=verdict, note=_noted(found.note, "in a cycle"))


def _moves(chains: Chains, judged: dict[Pair, Judgement]) -> Iterator[tuple[str, Placement]]:
    """The parents that a reviewer gave in the place of a rejected one."""
    setting, taxonomy = chains.setting, chains.setting.taxonomy
    rejected = {child for (child, _), found in judged.items() if found.note.startswith(REJECTED)}
    for (child, parent), right in setting.decisions.items():
        if right and child in rejected and parent not in taxonomy.parents.get(child, ()):
            name = taxonomy.nodes[child].name(setting.lang)
            [placement] = decided(chains, Terms.of(setting.evidence, [name]), name, [parent], [child])
            yield child, placement


def _better_parents(
    chains: Chains, terms: Terms, children: list[str], repairs: Scored, kept: set[Pair]
) -> dict[str, Placement]:
    """For each node, its first repair that is new, was not rejected and closes no cycle.

    A node gets none if it keeps a parent that ranks higher. `children` holds the node of each term.
    """
    setting, taxonomy = chains.setting, chains.setting.taxonomy
    offered = repairs.first(3)
    chosen: dict[str, int] = {}
    settled: set[str] = set()
    for entry in np.flatnonzero(offered.score >= _PLAUSIBLE).tolist():
        child, nodes = children[offered.rows[entry]], setting.nodes_named(offered.ids[entry])
        if any((child, node) in kept for node in nodes):
            settled.add(child)
        if child not in settled and not any(
            node in taxonomy.parents.get(child, ())
            or setting.rulings.get((child, node)) is False
            or setting.is_under(node, child)
            for node in nodes
        ):
            chosen[child] = entry
            settled.add(child)
    offered = offered.select(np.array(list(chosen.values()), int))
    names, own = (
        [taxonomy.nodes[child].name(setting.lang) for child in children],
        [[child] for child in children],
    )
    found = placements(chains, terms, names, offered, repairs.beliefs(terms), own, within=True)
    return {children[offered.rows[entry]]: placement for entry, placement in found}
