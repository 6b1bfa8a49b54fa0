"""Give each term its hypernyms, with their whole chains."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from kindof import sparse
from kindof.arrays import Flags
from kindof.decide.answers import placements
from kindof.decide.chains import NEW, Chains
from kindof.decide.method import Request
from kindof.decide.results import ACCEPTED, Placement, Step
from kindof.decide.senses import Meant
from kindof.decide.setting import Rulings, Setting
from kindof.evidence.terms import Terms
from kindof.tables import fold

_SPARE = 3
"""Answers asked for beyond those wanted, since two may name one node and a reviewer may have refused some."""


def place(
    chains: Chains,
    labels: Sequence[str],
    rulings: Rulings,
    top: int | None = None,
    candidates: Sequence[str] | None = None,
    with_ancestors: bool = False,
) -> list[Placement]:
    """The answers for every label in order, repeats included."""
    setting, distinct = chains.setting, list(dict.fromkeys(labels))
    terms = Terms.of(setting.evidence, distinct)
    own = [setting.nodes_named(id) for id in terms.ids.tolist()]
    allowed, spellings = _allowed(setting, candidates)
    count = (top or 0) + _SPARE * bool(top or rulings)
    scored = chains.method.propose(
        terms, Request(count, allowed, with_ancestors, senses=not top, together=True)
    )
    beliefs, scored = scored.beliefs(terms), scored.first(count)
    ruled = _by_term(rulings)
    found: list[list[Placement]] = [[] for _ in distinct]
    believed = {
        (row, id)
        for row, id in zip(
            scored.rows[scored.accepted].tolist(), scored.ids[scored.accepted].tolist(), strict=True
        )
    }
    for entry, placement in placements(chains, terms, distinct, scored, beliefs, own):
        row, id = int(scored.rows[entry]), int(scored.ids[entry])
        if id in spellings:
            placement = replace(
                placement, chain=(placement.chain[0]._replace(label=spellings[id]), *placement.chain[1:])
            )
        verdicts = [ruled.get(name, {}) for name in (fold(distinct[row]), *own[row])]
        refused = any(
            said.get(end) is False
            for said in verdicts
            for end in (placement.chain[0].id, fold(placement.hypernym))
        )
        if refused and (row, id) in believed and not found[row]:
            believed.update((row, other) for other in scored.ids[entry + 1 : entry + 2].tolist())
        if not refused and (top or (row, id) in believed):
            found[row].append(placement)
    answers = {}
    for row, label in enumerate(distinct):
        accepted = [
            end for name in (fold(label), *own[row]) for end, right in ruled.get(name, {}).items() if right
        ]
        ruled_in = (
            list(decided(chains, terms.select(np.array([row])), label, accepted, own[row]))
            if accepted
            else []
        )
        answers[label] = _ranked(
            setting, label, terms.keys[row], own[row], ruled_in + found[row] * bool(top or not ruled_in), top
        )
    return [placement for label in labels for placement in answers[label]]


def _allowed(setting: Setting, candidates: Sequence[str] | None) -> tuple[Flags | None, dict[int, str]]:
    """Which ids may be answers, and how the list spells each; a term's plain form wins over its plural."""
    if candidates is None:
        return None, {}
    keys = setting.language.keys(candidates)
    spellings: dict[int, str] = {}
    for candidate, key, id in zip(candidates, keys, setting.evidence.ids(keys).tolist(), strict=True):
        if id >= 0 and (id not in spellings or candidate == key):
            spellings[id] = candidate.strip()
    listed = set(map(str.lower, candidates))
    for label, id in zip(setting.spellings, setting.labels.ids.tolist(), strict=True):
        if label.lower() in listed:
            spellings[id] = label
    allowed = np.zeros(setting.evidence.size, bool)
    allowed[list(spellings)] = True
    return allowed, spellings


def _by_term(rulings: Rulings) -> dict[str, dict[str, bool]]:
    """Under both the given and the folded name, since an end may be a node's id or a term."""
    ruled: dict[str, dict[str, bool]] = {}
    for (term, parent), right in rulings.items():
        for name in {term, fold(term)}:
            ruled.setdefault(name, {}).update(
                {parent: right} if right else {parent: right, fold(parent): right}
            )
    return ruled


def decided(
    chains: Chains, term: Terms, label: str, parents: list[str], own: list[str]
) -> Iterator[Placement]:
    """A term under each of the parents that a reviewer gave it."""
    setting = chains.setting
    for parent in dict.fromkeys(parents):
        if parent in setting.taxonomy.nodes:
            chain = chains.from_node(term, parent, own)
        elif (id := Terms.of(setting.evidence, [parent.removeprefix(NEW)]).ids)[0] >= 0:
            chain = chains.above(Meant(setting, term, id, sparse.empty(*term.shape)), [own])[0]
        else:
            chain = (Step(NEW + setting.language.key(parent), parent.removeprefix(NEW), new=True),)
        yield Placement(label, 1, chain, 1.0, "high", next(iter(own), None), note=ACCEPTED)


def _ranked(
    setting: Setting, label: str, key: str, own: list[str], found: list[Placement], top: int | None
) -> list[Placement]:
    once: dict[str, Placement] = {}
    for placement in found:
        if placement.chain:
            once.setdefault(placement.chain[0].id, placement)
    if not once or not key:
        reason = "no hypernym has enough support" if key else "the term is empty"
        return [Placement(label, 1, (), 0.0, "low", next(iter(own), None), note=reason)]
    return [
        _marked(setting, replace(placement, rank=rank, key=key), own)
        for rank, placement in enumerate(islice(once.values(), top), 1)
    ]


def _marked(setting: Setting, placement: Placement, own: list[str]) -> Placement:
    """A known term has a new sense if the answer is well supported and far from what the taxonomy says."""
    chain = [step.id for step in placement.chain]
    for node in own:
        parents = setting.taxonomy.parents.get(node, ())
        if not parents or not set(chain[:4]).isdisjoint(parents) or setting.is_under(node, chain[0]):
            return replace(placement, node=node)
    return replace(placement, new_sense=bool(own) and placement.certainty == "high")
