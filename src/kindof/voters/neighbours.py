"""The parents of the terms that are most like this one: in use, in meaning, and in wording of definition."""

import numpy as np

from kindof import sparse
from kindof.arrays import Floats, take, unit
from kindof.evidence.tables import TOPIC, Count
from kindof.store import Arrays, nested, under
from kindof.voters.ballot import Ballot, Measures, Pairs, Signals
from kindof.voters.dossier import Dossier
from kindof.voters.examples import Examples
from kindof.voters.nearest import arrange, nearest
from kindof.voters.profiles import Profile

_NEIGHBOURS = 20
_SHARPNESS = 10
"""A neighbour whose cosine is lower by 0.1 counts e times less."""
_POSTINGS = 200
_ATTESTED = 10


def vote(ballot: Ballot) -> Signals:
    taxonomy, general = ballot.taxonomy, ballot.general.examples
    learned = _learned(taxonomy)
    hidden = taxonomy.rows(ballot.terms.ids)
    worded = sparse.top_product(ballot.gloss, _stored(learned, "postings", len(taxonomy)), _NEIGHBOURS + 1)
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

    space = general.learned("use", lambda: arrange(np.vstack([_use(d) for d in general.dossiers()])))
    cosines = nearest(space, _use(ballot), general.rows(ballot.terms.ids), _NEIGHBOURS, len(general))
    signals["general use"] = _polled(cosines, general)
    return signals


def measure(ballot: Ballot, pairs: Pairs) -> Measures:
    """Cosines between the term and the hypernym, and between the term and the hypernym's other members."""
    hypernyms, rows, which = pairs.hypernyms, pairs.rows, pairs.which
    own, kind = hypernyms.vectors, ballot.evidence.blend(ballot.general.stated(hypernyms.ids))
    measures = {}
    for name, ours, theirs in (
        ("use", ballot.terms.vectors, own),
        ("kind", ballot.kind_vectors, own),
        ("gloss", ballot.gloss_vectors, own),
        ("kinds", ballot.kind_vectors, kind),
        ("reversed", ballot.terms.vectors, kind),
    ):
        measures[f"{name} topic"], measures[f"{name} slot"] = _cosines(ours, theirs, pairs)

    for name, examples in ("members", ballot.taxonomy), ("general members", ballot.general.examples):
        learned = (
            _learned(examples)
            if examples is ballot.taxonomy
            else examples.learned("sums", lambda: _sums(ballot.general.examples, None))
        )
        sums = take(
            learned["sums"],
            take(
                learned["categories"],
                np.where(hypernyms.ids < len(learned["categories"]), hypernyms.ids, -1),
                -1,
            ),
        )
        vectors = ballot.meaning_vectors if examples is ballot.taxonomy else unit(ballot.terms.own_vectors)
        mine = pairs.forward(examples.parents_of(ballot.terms.ids))
        square = np.einsum("ij,ij->i", vectors, vectors)[rows]
        whole = sum(_cosines(vectors, sums, pairs))
        # The term's own vector is taken out of the sum.
        length = np.einsum("ij,ij->i", sums, sums)[which] - 2 * mine * whole + mine**2 * square
        others = examples.sizes[pairs.ids] - mine
        seen = (others > 1e-3) & (length > 1e-3)
        measures[name] = seen * (whole - mine * square) / np.sqrt(np.maximum(length, 1e-3))
        measures[f"{name}' likeness"] = seen * np.sqrt(np.maximum(length, 0)) / np.maximum(others, 1e-3)
    return measures


def _cosines(ours: Floats, theirs: Floats, pairs: Pairs) -> tuple[Floats, Floats]:
    """The dot products of the topic halves and of the slot halves."""
    topic, slot = np.empty((2, len(pairs.rows)), np.float32)
    for start in range(0, len(topic), 1024):  # Small enough to stay in the processor's cache.
        part = slice(start, start + 1024)
        one, other = ours[pairs.rows[part]], theirs[pairs.which[part]]
        topic[part] = np.vecdot(one[:, :TOPIC], other[:, :TOPIC])
        slot[part] = np.vecdot(one[:, TOPIC:], other[:, TOPIC:])
    return topic, slot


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


def _stored(learned: Arrays, name: str, width: int) -> sparse.Matrix:
    return sparse.from_arrays(under(name, learned), width)


def _sums(examples: Examples, vectors: Floats | None) -> Arrays:
    """For each category, the sum of its members' vectors."""
    if vectors is None:
        vectors = unit(examples.members.own_vectors)
    ids, compact = sparse.compact(examples.parents)
    categories = np.full(ids.max(initial=-1) + 1, -1, np.int32)
    categories[ids] = np.arange(len(ids))
    return {"categories": categories, "sums": (compact.T @ vectors).astype(np.float32)}


def _learned(taxonomy: Examples) -> Arrays:
    def learn() -> Arrays:
        parts = [(d.meaning_vectors, _use(d), d.gloss, sparse.top(d.stated, 5)) for d in taxonomy.dossiers()]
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
