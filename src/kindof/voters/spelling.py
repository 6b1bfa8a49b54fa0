"""The parents of the terms that are spelled most alike: the same ending, first word, last word or capital."""

from collections.abc import Callable

import numpy as np

from kindof import sparse
from kindof.arrays import Ints, find, owners
from kindof.corpus.vocabulary import Hashes, hashed
from kindof.evidence.terms import Terms
from kindof.store import Arrays
from kindof.voters.ballot import Ballot, Signals
from kindof.voters.examples import Examples
from kindof.voters.profiles import Profile

_LETTERS, _AROUND = 12, 12


def vote(ballot: Ballot) -> Signals:
    taxonomy, general, terms = ballot.taxonomy, ballot.general.examples, ballot.terms
    return {
        "ending": by_letters(terms, taxonomy.rows(terms.ids), taxonomy, backwards=True),
        "general ending": by_letters(terms, general.rows(terms.ids), general, backwards=True),
        "beginning": by_letters(terms, taxonomy.rows(terms.ids), taxonomy, backwards=False),
        "words": _by_traits(ballot, _words),
        "shape": _by_traits(ballot, _shape),
    }


def _words(key: str, capitalised: bool) -> list[str]:
    """Each word of a term; the first and the last count twice."""
    words = key.replace("-", " ").split()
    return [*words, f"<{words[0]}", f"{words[-1]}>"] if words else []


def _shape(key: str, capitalised: bool) -> list[str]:
    return [f"{capitalised} {min(key.count(' '), 3)}"]


def _by_traits(ballot: Ballot, traits: Callable[[str, bool], list[str]]) -> sparse.Matrix:
    def of(terms: Terms, known: Hashes | None = None) -> tuple[Hashes, sparse.Matrix]:
        groups = list(map(traits, terms.keys, terms.capitalised.tolist()))
        found = hashed(trait for group in groups for trait in group)
        known = np.unique(found) if known is None else known
        rows = owners(np.fromiter(map(len, groups), int, len(groups)))
        return known, sparse.binary(sparse.matrix(rows, find(known, found), 1.0, (len(terms), len(known))))

    def learn() -> Arrays:
        known, features = of(ballot.taxonomy.members)
        return {"known": known, **Profile.learn(features, ballot.taxonomy)}

    learned = ballot.taxonomy.learned(traits.__name__, learn)
    return Profile(learned, ballot.taxonomy).vote(of(ballot.terms, learned["known"])[1], ballot)


def _letters(terms: Terms, backwards: bool) -> np.ndarray:
    """The outer letters of each term, as strings of one size that sort quickly."""
    keys = [key[: -_LETTERS - 1 : -1] for key in terms.keys] if backwards else list(terms.keys)
    return np.array(keys, f"U{_LETTERS}").view(np.uint32).astype(np.uint8).view(f"S{_LETTERS}")


def by_letters(terms: Terms, itself: Ints, examples: Examples, *, backwards: bool) -> sparse.Matrix:
    """Poll the members that stand next to a term in alphabetical order, by how many letters they share.

    `itself` is each term's own row among the members, or -1.
    """

    def learn() -> Arrays:
        letters = _letters(examples.members, backwards)
        order = np.argsort(letters, kind="stable")
        return {"letters": letters[order], "rows": order}

    if not len(examples):
        return sparse.empty(*terms.shape)
    learned, letters = examples.learned(f"letters {backwards}", learn), _letters(terms, backwards)
    # One more than is polled, since the term itself may be among them.
    after = np.searchsorted(learned["letters"], letters)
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
