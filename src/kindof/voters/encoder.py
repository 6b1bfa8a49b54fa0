"""What a pretrained sentence encoder finds alike: a term's neighbours, and the nearest categories.

It abstains unless the user names an encoder.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from kindof import sparse
from kindof.arrays import Flags, Floats, find, take, unit
from kindof.evidence.describing import descriptions, names
from kindof.evidence.encoder import Encoder
from kindof.evidence.pool import Evidence
from kindof.evidence.terms import Terms
from kindof.store import Arrays, nested, under
from kindof.voters.ballot import Ballot, Measures, Pairs, Signals
from kindof.voters.examples import Examples, batches
from kindof.voters.nearest import arrange, nearest
from kindof.voters.neighbours import closest, polled
from kindof.voters.ranking import widened

_NEIGHBOURS, _CATEGORIES = 20, 8
_SPACES = ("meaning", "name")


class Encoded(NamedTuple):
    """Unit vectors, a row per term."""

    meaning: Floats
    """Of "term: definition", with a part of the name's."""
    name: Floats
    defined: Flags


def vote(ballot: Ballot) -> Signals:
    if not (encoder := ballot.evidence.encoder):
        return {}
    taxonomy, terms = ballot.taxonomy, ballot.terms
    learned, ours, signals = _learned(taxonomy, encoder), _encoded(terms, encoder), {}
    for space in _SPACES:
        vectors, hidden = getattr(ours, space), taxonomy.rows(terms.ids)
        cosines = nearest(under(space, learned), vectors, hidden, _NEIGHBOURS, len(taxonomy))
        signals[space] = polled(cosines, taxonomy)
        signals[f"{space}, nearest"] = closest(cosines, taxonomy)
    signals["meaning, second"] = ballot.step_up(signals["meaning"], 15)
    ids = learned["categories"]
    cosines = nearest(under("category", learned), ours.meaning, find(ids, terms.ids), _CATEGORIES, len(ids))
    signals["category"] = widened(cosines, ids, ballot.evidence.size)
    return signals


def measure(ballot: Ballot, pairs: Pairs) -> Measures:
    """Cosines between the term and the hypernym, and between the term and the hypernym's other members."""
    if not (encoder := ballot.evidence.encoder):
        return {}
    learned = _learned(ballot.taxonomy, encoder)
    ours, theirs = _encoded(ballot.terms, encoder), _encoded(pairs.hypernyms, encoder)
    others = ballot.taxonomy.sizes[pairs.ids] - pairs.own
    measures: Measures = {
        "defined": ours.defined[pairs.rows].astype(np.float32),
        "hypernym defined": theirs.defined[pairs.which].astype(np.float32),
        "members": np.log1p(others) / 4,
        "has members": np.sign(others),
    }
    for space in _SPACES:
        vectors = getattr(ours, space)
        for other in _SPACES:
            measures[f"{space} to {other}"] = _dots(vectors, getattr(theirs, other), pairs)
        sums = take(learned[f"{space} sums"], find(learned["categories"], pairs.hypernyms.ids))
        whole = _dots(vectors, sums, pairs)
        # The term's own vector is taken out of the sum.
        length = np.sqrt(np.maximum(np.vecdot(sums, sums)[pairs.which] - pairs.own * (2 * whole - 1), 0.01))
        measures[f"{space} to members"] = np.sign(others) * (whole - pairs.own) / length
        measures[f"{space} among members"] = np.sign(others) * length / np.maximum(others, 1)
    return measures


def _dots(ours: Floats, theirs: Floats, pairs: Pairs) -> Floats:
    parts = batches(len(pairs.rows), 1024)
    return np.concatenate([np.vecdot(ours[pairs.rows[part]], theirs[pairs.which[part]]) for part in parts])


@lru_cache(2)
def _encoded(terms: Terms, encoder: Encoder) -> Encoded:
    centres, plain, described = _centres(terms.evidence, encoder), names(terms), descriptions(terms)
    name, meaning = (
        unit(encoder.vectors(texts) - centre) if texts else centres[:0]
        for texts, centre in zip((plain, described), centres, strict=True)
    )
    defined = np.array([one != other for one, other in zip(plain, described, strict=True)], bool)
    return Encoded(unit(meaning * defined[:, None] + 0.4 * name), name, defined)


def _centres(evidence: Evidence, encoder: Encoder) -> Floats:
    """What all names share, and all descriptions. Without it, any model's cosines are on about one scale."""

    def average() -> Arrays:
        core = Terms.of(evidence, [concept.labels[0] for concept in evidence.language.core] or [""])
        return {"centres": np.array([encoder.vectors(of(core)).mean(axis=0) for of in (names, descriptions)])}

    return evidence.learned(f"encoder {encoder.digest}", average)["centres"]


def _learned(taxonomy: Examples, encoder: Encoder) -> Arrays:
    def learn() -> Arrays:
        ids, parents = sparse.compact(taxonomy.parents)
        members, categories = (
            _encoded(t, encoder) for t in (taxonomy.members, Terms(taxonomy.evidence, ids))
        )
        arrays = {
            "categories": ids,
            **nested("category", arrange(unit(categories.name + categories.meaning))),
        }
        for space in _SPACES:
            vectors = getattr(members, space)
            arrays |= {f"{space} sums": parents.T @ vectors, **nested(space, arrange(vectors))}
        return arrays

    return taxonomy.learned(f"encoder {encoder.digest}", learn)
