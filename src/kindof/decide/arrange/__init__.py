"""Arrange a list of terms into the best tree as a whole."""

from collections.abc import Callable, Sequence

import numpy as np

from kindof.arrays import places_in_runs
from kindof.decide.arrange.tree import Arc, Forest
from kindof.decide.method import Method, Request
from kindof.decide.setting import Rulings, Setting
from kindof.evidence.pool import Evidence
from kindof.tables import fold
from kindof.taxonomy.graph import Taxonomy


def arrange(
    evidence: Evidence,
    make_method: Callable[[Setting], Method],
    labels: Sequence[str],
    root: str | None,
    rulings: Rulings,
) -> tuple[list[tuple[str, str, float]], list[str]]:
    spelled: dict[str, str] = {}
    for label in [root or "", *labels]:
        if fold(label):
            spelled.setdefault(fold(label), label)
    names = list(spelled.values())
    setting = Setting(evidence, Taxonomy.from_pairs((name, "") for name in names))
    terms = setting.labels
    numbers = {id: number for number, id in reversed(list(enumerate(terms.ids.tolist())))}
    allowed = setting.is_node(np.arange(setting.evidence.size))
    found = make_method(setting).propose(terms, Request(3, allowed, senses=False))
    found = found.select(np.lexsort((-found.score, places_in_runs(found.rows))))
    found = found.select(found.score > 0.1)
    forest = Forest(len(names))
    forest.grow(
        Arc(row, numbers[id], score)
        for row, id, score in zip(found.rows.tolist(), found.ids.tolist(), found.score.tolist(), strict=True)
        if row or not root
    )
    if root:
        forest.grow([Arc(arc.parent, 0, 0.0) for arc in forest.arcs])
    placed = {end for arc in forest.arcs for end in arc[:2]} | ({0} if root else set())
    links = [(names[child], names[parent], score) for child, parent, score in sorted(forest.arcs)]
    return links, [name for number, name in enumerate(names) if number not in placed]
