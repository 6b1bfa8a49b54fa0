"""Terms whose parents are known. Voters learn from them what the members of each category are like."""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from kindof import sparse
from kindof.arrays import Floats, Ints, take
from kindof.cache import Memo
from kindof.evidence.terms import Terms
from kindof.parallel import Result, each
from kindof.store import Arrays
from kindof.voters.dossier import Dossier

BATCH = 4096
"""Terms are read this many at a time, which bounds memory."""
WORTH_CACHING = 2000


def batches(count: int, size: int = BATCH) -> Iterator[Ints]:
    return (np.arange(start, min(start + size, count)) for start in range(0, max(count, 1), size))


class Examples:
    def __init__(self, members: Terms, parents: sparse.Matrix, digest: str) -> None:
        """`parents` has a row per member; `digest` names the members, the parents and the evidence.

        With no digest, nothing is kept on disk.
        """
        self.members, self.parents, self.digest = members, parents, digest
        self.evidence = members.evidence
        self._learned = Memo()

    def __len__(self) -> int:
        return len(self.members)

    @cached_property
    def sizes(self) -> Floats:
        """For each id, how many members it has."""
        return sparse.column_sums(self.parents)

    @cached_property
    def _rows(self) -> Ints:
        rows = np.full(self.evidence.size, -1, np.int32)
        rows[self.members.ids] = np.arange(len(self))
        return rows

    def rows(self, ids: Ints) -> Ints:
        """Each id's place among the members, or -1."""
        return take(self._rows, ids, -1)

    def parents_of(self, ids: Ints) -> sparse.Matrix:
        return sparse.rows_of(self.parents, self.rows(ids))

    @cached_property
    def _children(self) -> sparse.Matrix:
        members = self.members.ids[sparse.row_numbers(self.parents)]
        return sparse.matrix(self.parents.indices, members, self.parents.data, (self.evidence.size,) * 2)

    def members_of(self, ids: Ints) -> sparse.Matrix:
        return sparse.rows_of(self._children, ids)

    def step_up(self, scores: sparse.Matrix, hidden: Ints, count: int = 20) -> sparse.Matrix:
        """Pass each candidate's score on to its parents. A row never passes through its `hidden` id."""
        ids, compact = sparse.compact(sparse.without(scores, hidden))
        return sparse.top_product(compact, self.parents_of(ids), count)

    def read(self, reading: Callable[[Dossier], Result]) -> list[Result]:
        """What `reading` makes of each batch of members."""
        return each(lambda rows: reading(Dossier(self.members.select(rows))), batches(len(self)))

    def learned(self, name: str, compute: Callable[[], Arrays]) -> Arrays:
        """Compute once; for a large taxonomy, once on this machine. `name` must hold any parameters."""
        return self._learned.get(name, compute, self.digest if len(self) >= WORTH_CACHING else "")
