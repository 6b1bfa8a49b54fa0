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
    learned = _learned(taxonomy)
    hidden = taxonomy.rows(ballot.terms.ids)
    words, gloss = sparse.compact(sparse.top(ballot.gloss, _WORDS))
    worded = sparse.top_product(
        gloss, sparse.stored_rows(under("postings", learned), words, len(taxonomy)), _NEIGHBOURS + 1
    )
    alike = {
        "meaning": nearest(
            under("meaning", learned), ballot.meaning_vectors, hidden, 2 * _NEIGHBOURS, len(taxonomy)
        ),
        "use": nearest(under("use", learned), _use(ballot), hidden, _NEIGHBOURS, len(taxonomy)),
        "wording": sparse.without(worded, hidden),
    }
    signals = {}
    for name, cosines in alike.items():
        signals[name] = _polled(cosines, taxonomy)
        signals[f"{name}, nearest"] = _closest(cosines, taxonomy)
    signals["meaning, second"] = ballot.step_up(signals["meaning"], 15)
    signals["same genus"] = Profile(under("genus", learned), taxonomy).vote(
        sparse.top(ballot.stated, 5), ballot
    )

    space = general.learned("use", lambda: arrange(np.vstack(general.read(_use))))
    cosines = nearest(space, _use(ballot), general.rows(ballot.terms.ids), _NEIGHBOURS, len(general))
    signals["general use"] = _polled(cosines, general)
    return signals


def measure(ballot: Ballot, pairs: Pairs) -> Measures:
    """Cosines between the term and the hypernym, and between the term and the hypernym's other members."""
    hypernyms = pairs.hypernyms
    own, kind = hypernyms.vectors, ballot.evidence.blend(ballot.general.stated(hypernyms.ids))
    measures = {}
    for name, ours, theirs in (
        ("use", ballot.terms.vectors, own),
        ("kind", ballot.kind_vectors, own),
        ("gloss", ballot.gloss_vectors, own),
        ("kinds", ballot.kind_vectors, kind),
        ("reversed", ballot.terms.vectors, kind),
    ):
        measures[f"{name} topic"], measures[f"{name} slot"] = pairs.cosines(ours, theirs)

    general = ballot.general.examples
    sums = general.learned("sums", lambda: _sums(general, unit(general.members.own_vectors)))
    for name, examples, learned, vectors in (
        ("members", ballot.taxonomy, _learned(ballot.taxonomy), ballot.meaning_vectors),
        ("general members", general, sums, unit(ballot.terms.own_vectors)),
    ):
        measures[name], measures[f"{name}' likeness"] = _among_members(pairs, examples, learned, vectors)
    return measures


def _among_members(
    pairs: Pairs, examples: Examples, learned: Arrays, vectors: Floats
) -> tuple[Floats, Floats]:
    """The cosine with the mean of the hypernym's members, and that mean's length. The term itself is left out."""
    sums = take(learned["sums"], find(learned["categories"], pairs.hypernyms.ids))
    mine = pairs.forward(examples.parents_of(pairs.ballot.terms.ids))
    square, product = np.vecdot(vectors, vectors)[pairs.rows], np.add(*pairs.cosines(vectors, sums))
    length = np.sqrt(
        np.maximum(np.vecdot(sums, sums)[pairs.which] - 2 * mine * product + mine**2 * square, 0)
    )
    others = examples.sizes[pairs.ids] - mine
    seen = (others > 1e-3) & (length > 0.03)
    return seen * (product - mine * square) / np.maximum(length, 0.03), seen * length / np.maximum(
        others, 1e-3
    )


def _use(dossier: Dossier) -> Floats:
    """How the term is used, where it is used enough to tell."""
    return unit(dossier.terms.own_vectors) * (dossier.terms.counts[:, [Count.FREQUENCY]] >= _ATTESTED)


def _polled(cosines: sparse.Matrix, examples: Examples) -> sparse.Matrix:
    weights = sparse.shares(
        sparse.mapped(cosines, lambda cosine: np.exp(_SHARPNESS * cosine)), doubt=np.exp(4)
    )
    return sparse.top_product(weights, examples.parents, 25)


def _closest(cosines: sparse.Matrix, examples: Examples) -> sparse.Matrix:
    """For each category, about the cosine of its nearest member: a high power lets the largest one rule."""
    powers = sparse.top_product(sparse.mapped(cosines, lambda cosine: cosine**16), examples.parents, 25)
    return sparse.mapped(powers, lambda power: np.minimum(power ** (1 / 16), 1))


def _sums(examples: Examples, vectors: Floats) -> Arrays:
    """For each category, the sum of its members' vectors."""
    ids, compact = sparse.compact(examples.parents)
    return {"categories": ids, "sums": (compact.T @ vectors).astype(np.float32)}


def _learned(taxonomy: Examples) -> Arrays:
    def learn() -> Arrays:
        parts = taxonomy.read(lambda d: (d.meaning_vectors, _use(d), d.gloss, sparse.top(d.stated, 5)))
        meaning, use, gloss, stated = zip(*parts, strict=True)
        vectors = np.vstack(meaning)
        return {
            **nested("meaning", arrange(vectors)),
            **nested("use", arrange(np.vstack(use))),
            **nested("postings", sparse.to_arrays(sparse.top(sparse.stacked(gloss).T.tocsr(), _POSTINGS))),
            **nested("genus", Profile.learn(sparse.stacked(stated), taxonomy)),
            **_sums(taxonomy, vectors),
        }

    return taxonomy.learned("neighbours", learn)
