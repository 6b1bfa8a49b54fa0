"""The parents of the terms that are most like this one: in use, in meaning, and in wording of definition."""

import numpy as np

from kindof import sparse
from kindof.arrays import Floats, find, take, unit
from kindof.evidence.tables import Count
from kindof.store import Arrays, nested, under
from kindof.voters.ballot import Ballot, Measures, Pairs, Signals
from kindof.voters.dossier import Dossier
from kindof.voters.examples import Examples
from kindof.voters.nearest import arrange, nearest
from kindof.voters.profiles import Profile

_NEIGHBOURS = 20
_SHARPNESS = 10
"""A neighbour whose cosine is lower by 0.1 counts e times less."""
_WORDS, _POSTINGS = 16, 120
_ATTESTED = 10


def vote(ballot: Ballot) -> Signals:
    taxonomy, general = ballot.taxonomy, ballot.general.examples
    learned, hidden = _learned(taxonomy), taxonomy.rows(ballot.terms.ids)
    words, gloss = sparse.compact(sparse.top(ballot.gloss, _WORDS))
    postings = sparse.stored_rows(under("postings", learned), words, len(taxonomy))
    alike = {
        "meaning": nearest(under("meaning", learned), ballot.meaning_vectors, hidden, 32, len(taxonomy)),
        "wording": sparse.without(sparse.top_product(gloss, postings, _NEIGHBOURS + 1), hidden),
    }
    signals = {}
    for name, cosines in alike.items():
        signals[name] = polled(cosines, taxonomy)
        signals[f"{name}, nearest"] = closest(cosines, taxonomy)
    signals["meaning, second"] = ballot.step_up(signals["meaning"], 15)
    genus = Profile(under("genus", learned), taxonomy)
    signals["same genus"] = genus.vote(sparse.top(ballot.stated, 5), ballot)

    space = general.learned("use", lambda: arrange(np.vstack(general.read(_use))))
    cosines = nearest(space, _use(ballot), general.rows(ballot.terms.ids), _NEIGHBOURS, len(general))
    signals["general use"] = polled(cosines, general)
    return signals


def measure(ballot: Ballot, pairs: Pairs) -> Measures:
    """Cosines between the term and the hypernym, and between the term and the hypernym's other members."""
    measures = {}
    for name, ours in (
        ("use", ballot.terms.vectors),
        ("kind", ballot.kind_vectors),
        ("gloss", ballot.gloss_vectors),
    ):
        measures[f"{name} topic"], measures[f"{name} slot"] = pairs.cosines(ours, pairs.hypernyms.vectors)
    measures["kinds topic"], measures["kinds slot"] = pairs.cosines(ballot.kind_vectors, pairs.kinds)
    measures["members"], measures["members' likeness"] = _among_members(ballot, pairs)
    return measures


def _among_members(ballot: Ballot, pairs: Pairs) -> tuple[Floats, Floats]:
    """The cosine with the mean of the hypernym's other members, and that mean's length."""
    learned, vectors, mine = _learned(ballot.taxonomy), ballot.meaning_vectors, pairs.own
    sums = take(learned["sums"], find(learned["categories"], pairs.hypernyms.ids))
    square, product = np.vecdot(vectors, vectors)[pairs.rows], np.add(*pairs.cosines(vectors, sums))
    length = np.sqrt(
        np.maximum(np.vecdot(sums, sums)[pairs.which] - 2 * mine * product + mine**2 * square, 0)
    )
    others = ballot.taxonomy.sizes[pairs.ids] - mine
    seen = (others > 1e-3) & (length > 0.03)
    return seen * (product - mine * square) / np.maximum(length, 0.03), seen * length / np.maximum(
        others, 1e-3
    )


def _use(dossier: Dossier) -> Floats:
    """How the term is used, where it is used enough to tell."""
    return unit(dossier.terms.own_vectors) * (dossier.terms.counts[:, [Count.FREQUENCY]] >= _ATTESTED)


def polled(cosines: sparse.Matrix, examples: Examples) -> sparse.Matrix:
    weights = sparse.shares(
        sparse.mapped(cosines, lambda cosine: np.exp(_SHARPNESS * cosine)), doubt=np.exp(4)
    )
    return sparse.top_product(weights, examples.parents, 16)


def closest(cosines: sparse.Matrix, examples: Examples) -> sparse.Matrix:
    """For each category, about the cosine of its nearest member: a high power lets the largest one rule."""
    powers = sparse.top_product(sparse.mapped(cosines, lambda cosine: cosine**16), examples.parents, 16)
    return sparse.mapped(powers, lambda power: np.minimum(power ** (1 / 16), 1))


def _learned(taxonomy: Examples) -> Arrays:
    def learn() -> Arrays:
        parts = taxonomy.read(lambda d: (d.meaning_vectors, d.gloss, sparse.top(d.stated, 5)))
        meaning, gloss, stated = zip(*parts, strict=True)
        vectors, (categories, members) = np.vstack(meaning), sparse.compact(taxonomy.parents)
        return {
            **nested("meaning", arrange(vectors)),
            **nested("postings", sparse.to_arrays(sparse.top(sparse.stacked(gloss).T.tocsr(), _POSTINGS))),
            **nested("genus", Profile.learn(sparse.stacked(stated), taxonomy)),
            "categories": categories,
            "sums": (members.T @ vectors).astype(np.float32),
        }

    return taxonomy.learned("neighbours", learn)
