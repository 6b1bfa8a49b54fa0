"""The parents of the terms that are spelled most alike: the same ending, first word, last word or capital."""

from collections.abc import Callable, Sequence

import numpy as np

from kindof import sparse
from kindof.arrays import Ints
from kindof.corpus.vocabulary import hashed
from kindof.evidence.terms import Terms
from kindof.store import Arrays
from kindof.voters.ballot import Ballot, Signals
from kindof.voters.examples import Examples
from kindof.voters.profiles import Profile

_LETTERS, _AROUND = 12, 12
_BUCKETS = 1 << 18


def vote(ballot: Ballot) -> Signals:
    taxonomy, terms = ballot.taxonomy, ballot.terms

    def by(name: str, features: Callable[[Terms], sparse.Matrix]) -> sparse.Matrix:
        learned = taxonomy.learned(name, lambda: Profile.learn(features(taxonomy.members), taxonomy))
        return Profile(learned, taxonomy).vote(features(terms), ballot)

    return {
        "ending": _by_neighbours(terms, taxonomy, backwards=True),
        "general ending": _by_neighbours(terms, ballot.general.examples, backwards=True),
        "beginning": _by_neighbours(terms, taxonomy, backwards=False),
        "words": by("words", _words),
        "shape": by("shape", _shape),
    }


def _features(groups: Sequence[Sequence[str]]) -> sparse.Matrix:
    columns = hashed(feature for group in groups for feature in group) % np.uint64(_BUCKETS)
    rows = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    return sparse.binary(sparse.matrix(rows, columns.astype(int), 1.0, (len(groups), _BUCKETS)))


def _words(terms: Terms) -> sparse.Matrix:
    """Each word of a term; the first and the last count twice."""
    split = [key.replace("-", " ").split() for key in terms.keys]
    return _features([[*words, f"<{words[0]}", f"{words[-1]}>"] if words else [] for words in split])


def _shape(terms: Terms) -> sparse.Matrix:
    """Capital and number of words; and for a name, how its words are used."""
    shapes = zip(terms.keys, terms.capitalised.tolist(), strict=True)
    return _features([[f"{capital} {min(key.count(' '), 3)}"] for key, capital in shapes])


def _letters(terms: Terms, backwards: bool) -> np.ndarray:
    """The outer letters of each term, as strings of one size that sort quickly."""
    keys = [key[: -_LETTERS - 1 : -1] for key in terms.keys] if backwards else list(terms.keys)
    return np.array(keys, f"U{_LETTERS}").view(np.uint32).astype(np.uint8).view(f"S{_LETTERS}")


def _by_neighbours(terms: Terms, examples: Examples, *, backwards: bool) -> sparse.Matrix:
    """Poll the members that stand next to a term in alphabetical order, by how many letters they share."""

    def learn() -> Arrays:
        letters = _letters(examples.members, backwards)
        order = np.argsort(letters, kind="stable")
        return {"letters": letters[order], "rows": order}

    if not len(examples):
        return sparse.empty(*terms.shape)
    learned, letters = examples.learned(f"letters {backwards}", learn), _letters(terms, backwards)
    # One more than is polled, since the term itself may be among them.
    after = np.searchsorted(learned["letters"], letters)
    itself = examples.rows(terms.ids)
    steps = np.arange(-_AROUND, _AROUND + 1)
    places = after[:, None] + steps
    valid = (places >= 0) & (places < len(examples)) & ((steps < _AROUND) | (itself >= 0)[:, None])
    places = places.clip(0, len(examples) - 1)
    rows = learned["rows"][places]
    shared = _common_letters(learned["letters"][places], letters) * (valid & (rows != itself[:, None]))
    weights = sparse.by_rows(
        np.full(len(terms), len(steps)), rows.ravel(), (shared**4 * (shared > 1)).ravel(), len(examples)
    )
    return sparse.top_product(sparse.shares(weights, doubt=600), examples.parents, 15)


def _common_letters(many: np.ndarray, one: np.ndarray) -> Ints:
    theirs, ours = many[..., None].view(np.uint8), one[:, None, None].view(np.uint8)
    return np.logical_and.accumulate((theirs == ours) & (ours > 0), axis=2).sum(axis=2)
