"""Tags in context: the cheapest path through each token's readings, as in a hidden Markov model.

A path costs -log2 P(state | form) for each token, less the pointwise mutual information of each pair of
neighbouring states. A pair that the pack does not list costs nothing.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kindof.language.datafiles import read_rows
from kindof.language.readings import parse_readings, tag_of
from kindof.language.tags import Tag

EDGE = "X.edge"
"""The state before and after a sentence."""
MOST_READINGS = 5
RARE_NAME = 6.0
"""The cost of taking a capitalised word for a name when nothing else suggests it."""

Transitions = Mapping[str, Mapping[str, float]]


@dataclass(frozen=True)
class Tagger:
    """Each class has three rows: in lower case, capitalised first or after a sign, and after a word."""

    counts: NDArray[np.uint8]
    states: NDArray[np.int32]
    costs: NDArray[np.float32]
    transitions: NDArray[np.float32]
    tags: NDArray[np.uint8]


def read_transitions(path: Path | None) -> Transitions:
    def parse(state: str, following: str) -> tuple[str, dict[str, float]]:
        tag_of(state)
        return state, parse_readings(following)

    return dict(read_rows(path, ("state", "costs of the next state"), parse))


def build_tagger(classes: list[str], transitions: Transitions, capitalised_nouns: bool) -> Tagger:
    name = "NOUN" if capitalised_nouns else "PROPN"
    ids = {EDGE: 0}
    counts, cells = [], []
    for readings in classes:
        for row in _by_case(parse_readings(readings), name):
            cheapest = sorted(row, key=row.__getitem__)[:MOST_READINGS]
            counts.append(len(cheapest))
            cells += [(ids.setdefault(state, len(ids)), row[state]) for state in cheapest]
            cells += [(0, 0.0)] * (MOST_READINGS - len(cheapest))
    table = np.array(cells).reshape(-1, MOST_READINGS, 2)
    return Tagger(
        counts=np.array(counts, dtype=np.uint8),
        states=table[..., 0].astype(np.int32),
        costs=table[..., 1].astype(np.float32),
        transitions=np.array([[transitions.get(a, {}).get(b, 0) for b in ids] for a in ids], np.float32),
        tags=np.array([tag_of(state) for state in ids], dtype=np.uint8),
    )


def _by_case(costs: dict[str, float], name: str) -> list[dict[str, float]]:
    """After a word a capital makes a name, though seldom of a function word or an adjective."""
    lower = {state: cost for state, cost in costs.items() if state != "PROPN"} or {"NOUN": 0.0}
    if tag_of(min(costs, key=costs.__getitem__)) > Tag.ADV:
        return [lower, costs, costs | {name: 0.0 if name in costs else RARE_NAME}]
    if name == "NOUN":
        return [lower, {name: 0.0}, {name: 0.0}]
    adjectives = {state: cost for state, cost in costs.items() if tag_of(state) == Tag.ADJ}
    return [lower, {name: RARE_NAME} | costs, adjectives | {name: 0.0}]
