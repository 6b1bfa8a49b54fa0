"""2020 paper, equation 3, for given pairs of terms: counted in the text, where a source keeps its text."""

import numpy as np

from kindof import sparse
from kindof.arrays import Floats, Ints, take
from kindof.evidence.tables import Count
from kindof.evidence.terms import Terms
from kindof.voters.asymmetric import association


def associations(
    terms: Terms, rows: Ints, others: Terms, other_rows: Ints, contexts: int, window: int, seed: int
) -> Floats:
    """M(a, h) for each row a of `terms` and row h of `others`, from the source with most contexts of a."""
    (used, rows), (other_used, other_rows) = (np.unique(r, return_inverse=True) for r in (rows, other_rows))
    terms, others = terms.select(used), others.select(other_used)
    sources = terms.evidence.informative
    seen, scores = np.zeros(len(terms), np.int64), np.zeros(len(rows))
    for source in sources:
        if not source.tables.shards:
            stored = take(source.tables.arrays["counts"], source.numbers(terms.ids))[:, Count.CONTEXTS]
            seen = np.maximum(seen, stored)
    if seen.any():
        # A phrase is part of its own contexts.
        inside = sparse.scale_rows(sparse.binary(terms.heads + terms.words), association(seen, seen))
        ids = others.ids[other_rows]
        scores[:] = sparse.cells(terms.context.maximum(inside), rows, np.maximum(ids, 0)) * (ids >= 0)
    for shards in filter(None, (source.tables.shards for source in sources)):
        from kindof.decide.sampling import count_together  # Numba is slow to import.

        together, sizes = count_together(shards, terms, rows, others, other_rows, contexts, window, seed)
        better = sizes >= np.minimum(seen, contexts)
        scores = np.where(better[rows], association(together, sizes[rows]), scores)
        seen = np.maximum(seen, sizes)
    return scores
