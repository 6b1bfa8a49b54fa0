"""Arrange a list of terms into the best tree as a whole."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from kindof.arrays import places_in_runs
from kindof.decide.arrange.roster import Roster
from kindof.decide.arrange.rounds import fitted_arcs
from kindof.decide.arrange.tree import Arc, best_tree
from kindof.decide.chains import NEW
from kindof.decide.learned import Learned
from kindof.decide.method import Method, Request
from kindof.decide.setting import Rulings, Setting
from kindof.errors import KindofError
from kindof.evidence.pool import Evidence
from kindof.tables import fold

MOST_TERMS = 50_000
SURE = 0.65
"""From this score up, a link has high certainty."""


def arrange(
    evidence: Evidence,
    make_method: Callable[[Setting], Method],
    labels: Sequence[str],
    root: str | None,
    rulings: Rulings,
) -> tuple[list[tuple[str, str, float]], list[str]]:
    """The links (hyponym, hypernym, probability) and the unplaced terms, both in the order of `labels`."""
    if root is not None and not fold(root):
        raise KindofError("the root is blank")
    spelled: dict[str, str] = {}
    for label in labels:
        if fold(label) not in ("", fold(root or "")):
            spelled.setdefault(fold(label), label)
    if len(spelled) > MOST_TERMS:
        raise KindofError(f"{len(spelled):,} terms are too many to arrange: the limit is {MOST_TERMS:,}")
    if not spelled:
        return [], []

    # In alphabetical order, so that the order of the list breaks no tie.
    names = [root or "", *(spelled[key] for key in sorted(spelled))]
    roster = Roster(evidence, names)
    method = make_method(roster.setting)
    firm, spare = fitted_arcs(roster, method) if isinstance(method, Learned) else _plain_arcs(roster, method)
    tree = best_tree(roster.size, firm, spare, dict(_ruled(roster, rulings)), rooted=root is not None)
    links = [arc for arc in tree if names[arc.parent]]
    placed = {names[end] for arc in links for end in (arc.child, arc.parent)}
    places = {label: place for place, label in enumerate(spelled.values())}
    links.sort(key=lambda arc: places[names[arc.child]])
    return (
        [(names[child], names[parent], score) for child, parent, score in links],
        [label for label in places if label not in placed],
    )


def _plain_arcs(roster: Roster, method: Method) -> tuple[list[Arc], list[Arc]]:
    """The listed hypernyms that any method accepts: every term's first choice, then its second, and so on."""
    found = method.propose(roster.terms, Request(allowed=roster.is_listed))
    found = found.select(found.accepted)
    found = found.select(np.lexsort((-found.score, places_in_runs(found.rows))))
    return list(map(Arc, found.rows.tolist(), roster.numbers[found.ids].tolist(), found.score.tolist())), []


def _ruled(roster: Roster, rulings: Rulings) -> Iterator[tuple[tuple[int, int], bool]]:
    """The rulings between listed terms. An end is a term as it is listed, or any other with its key."""
    numbers = {fold(name): number for number, name in enumerate(roster.names)}
    evidence = roster.setting.evidence
    ends = [end.removeprefix(NEW) for pair in rulings for end in pair]
    by_key = np.append(roster.numbers, -1)[evidence.ids(evidence.resolve(ends))].tolist()
    found = [numbers.get(fold(end), number) for end, number in zip(ends, by_key, strict=True)]
    for child, parent, right in zip(found[::2], found[1::2], rulings.values(), strict=True):
        if min(child, parent) >= 0:
            yield (child, parent), right
