"""2020 paper, equations 5 and 6: the features that mark each category, learned from its members."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from kindof import sparse
from kindof.arrays import Flags, Floats, Ints, owners, ranges
from kindof.corpus.vocabulary import hashed
from kindof.evidence.terms import Terms
from kindof.store import Arrays, nested, under
from kindof.voters.examples import Examples, batches
from kindof.voters.ranking import best, narrowed, replaced, widened

_HASHES = 2**31 - 1
_STRICT, _SHORTLIST = 0.08, 6
"""The learned judge can afford this `u`, and so many categories a term."""


def pond(frequency: Floats, size: Floats, dispersion: Ints) -> Floats:
    """Equation 5."""
    return frequency / np.sqrt(np.maximum(size * dispersion, 1))


def admitted(weight: Floats, u: float) -> Flags:
    """Equation 6."""
    return weight > u


@dataclass(frozen=True)
class Features:
    """What a module sees in terms: a row of ones for each. `name` holds any parameters."""

    name: str
    of: Callable[[Terms], sparse.Matrix]


class Branches(Examples):
    """Examples that owe their categories to one another: hiding a member hides its whole branch."""

    below: sparse.Matrix
    """A row per member: itself and the members under it. They all have the same categories."""


def spelled(groups: Sequence[Sequence[str]]) -> sparse.Matrix:
    """Strings as features, a row per group."""
    columns = hashed(feature for group in groups for feature in group) % np.uint64(_HASHES)
    lengths = np.fromiter(map(len, groups), int, len(groups))
    features = sparse.by_rows(lengths, columns.astype(int), np.ones(len(columns)), _HASHES)
    features.sum_duplicates()
    return sparse.binary(features)


def matches(
    kind: Features,
    examples: Examples,
    features: sparse.Matrix,
    hidden: Ints,
    u: float,
    value: Callable[[Floats], Floats] = np.positive,
) -> sparse.Matrix:
    """For each row of `features` and each category, the summed `value` of the admitted weights they share.

    A row gets what it would get if its `hidden` id had never been among the examples.
    """
    learned = examples.learned(f"weighting {kind.name}", lambda: _learn(kind, examples))
    categories, sizes, table = learned["categories"], learned["sizes"], under("frequency", learned)
    features, member = narrowed(features, learned["features"]), examples.rows(hidden)
    own = narrowed(examples.parents_of(hidden), categories)

    def weights(frequency: Floats, size: Floats, dispersion: Ints) -> Floats:
        weight = pond(frequency, size, dispersion)
        return value(weight * admitted(weight, u))

    # What is left of each feature in the hidden member's own categories.
    lengths, row = sparse.row_lengths(features), sparse.row_numbers(own)
    link, entry = owners(lengths[row]), ranges(features.indptr[row], lengths[row])
    feature, category = features.indices[entry], own.indices[link]
    used, local = np.unique(features.indices, return_inverse=True)
    frequency = sparse.stored_rows(table, used, len(categories))
    whole = sparse.cells(frequency, local[entry], category)
    brought = sparse.stored_rows(under("brought", learned), member, features.shape[1])
    left = whole - sparse.cells(brought, row[link], feature)
    lost = np.bincount(entry[(whole > 0) & (left == 0)], minlength=features.nnz)
    dispersion = sparse.row_lengths(frequency)[local] - lost
    own_weights = weights(left, sizes[category] - learned["branch"][member[row[link]]], dispersion[entry])

    # In the other categories only the dispersion differs, and it takes few values for each feature.
    _, first, variant = np.unique((local << 32) + lost, return_index=True, return_inverse=True)
    frequency = sparse.rows_of(frequency, local[first])
    spread = np.repeat(dispersion[first], sparse.row_lengths(frequency))
    marks = sparse.with_values(frequency, weights(frequency.data, sizes[frequency.indices], spread))
    scores = sparse.by_rows(lengths, variant, features.data, len(first)) @ marks
    scores = replaced(scores, own, np.bincount(link, own_weights, own.nnz))
    return widened(scores, categories, examples.parents.shape[1])


def shortlist(kind: Features, examples: Examples, terms: Terms) -> sparse.Matrix:
    """The categories that a term's features mark most, as a signal for the learned judge."""
    scores = best(matches(kind, examples, kind.of(terms), terms.ids, _STRICT), _SHORTLIST)
    return sparse.mapped(scores, lambda weight: weight / (1 + weight))


def of_members(kind: Features, examples: Examples) -> sparse.Matrix:
    return sparse.stacked([kind.of(examples.members.select(rows)) for rows in batches(len(examples))])


def _learn(kind: Features, examples: Examples) -> Arrays:
    used, features = sparse.compact(of_members(kind, examples))
    categories, parents = sparse.compact(examples.parents)
    below = examples.below if isinstance(examples, Branches) else None
    return {
        "features": used,
        "categories": categories,
        "sizes": sparse.column_sums(parents),
        "branch": np.ones(len(examples), np.float32) if below is None else sparse.row_sums(below),
        **nested("frequency", sparse.to_arrays(features.T.tocsr() @ parents)),
        **nested("brought", sparse.to_arrays(features if below is None else below @ features)),
    }
