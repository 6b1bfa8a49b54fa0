"""Hypernyms for a language's rare words, from their cognates in the other languages."""

from dataclasses import dataclass

import numpy as np
from build_starter.trim import best

from kindof import sparse
from kindof.arrays import Ints, offsets, take
from kindof.corpus.vocabulary import Vocabulary
from kindof.decide.grow import nouns
from kindof.evidence.findings import Role
from kindof.evidence.pool import Evidence
from kindof.evidence.tables import Count, Tables
from kindof.evidence.terms import Terms
from kindof.language.cognates import skeletons
from kindof.voters.dossier import Dossier
from kindof.voters.examples import batches


@dataclass(frozen=True)
class Nouns:
    """A language's nouns and the hypernyms that its evidence states."""

    evidence: Evidence
    ids: Ints
    roots: list[str]
    stated: sparse.Matrix

    @classmethod
    def of(cls, evidence: Evidence) -> "Nouns":
        counts = evidence.counts(np.arange(evidence.size))
        cited = np.flatnonzero(counts[:, Count.AS_GENUS] + counts[:, Count.AS_HYPERNYM] >= 2)
        tables = evidence.informative[0].tables
        said = np.flatnonzero(
            (tables.terms.word_counts() == 1)
            & (counts[:, Count.PROPER] <= counts[:, Count.NOUN] + 1)
            & (counts[:, Count.NOUN] > 0)
        )
        ids = np.array(list(dict.fromkeys(np.concatenate((nouns(evidence, None), cited, said)).tolist())))
        dossiers = (Dossier(Terms(evidence, ids[rows])) for rows in batches(len(ids), 1 << 15))
        stated = sparse.stacked([sparse.top(d.stated + 0.5 * d.synonyms, 4) for d in dossiers])
        return cls(evidence, ids, skeletons(evidence.keys(ids), evidence.language), stated)

    def first_of(self, roots: list[str]) -> Ints:
        """The row of the commonest noun with each skeleton, or -1."""
        rows = {root: row for row, root in reversed(list(enumerate(self.roots))) if root}
        return np.array([rows.get(root, -1) for root in roots])


def translation(theirs: Nouns, ours: Nouns) -> sparse.Matrix:
    """A row per foreign id: its best translation, by the core ontology, its spelling and its cognate hyponyms."""
    shape, twin = (theirs.evidence.size, ours.evidence.size), ours.first_of(theirs.roots)
    left, right = theirs.stated[twin >= 0], ours.stated[twin[twin >= 0]]
    together = (left.T @ right).tocsr()
    cosine = sparse.scale_rows(together, 1 / np.sqrt(sparse.column_sums(left) + 2))
    cosine = sparse.scale_columns(cosine, 1 / np.sqrt(sparse.column_sums(right) + 2))
    spelled = sparse.matrix(theirs.ids, take(ours.ids, twin, -1), 0.3, shape)
    first = {concept.id: concept.labels[0] for concept in ours.evidence.language.core}
    pairs = [
        (label, first[concept.id]) for concept in theirs.evidence.language.core for label in concept.labels
    ]
    ends = (
        Terms.of(side.evidence, [pair[end] for pair in pairs]).ids for end, side in enumerate((theirs, ours))
    )
    scores = sparse.top(cosine + spelled + sparse.matrix(*ends, 0.5, shape), 1)
    direct = sparse.with_values(scores, scores.data > 0.12)
    # What has no translation passes on to its own hypernyms: a katana is at least a weapon.
    rows = np.full(shape[0], -1)
    rows[theirs.ids] = np.arange(len(theirs.ids))
    above = sparse.rows_of(theirs.stated, np.where(sparse.row_lengths(direct) > 0, -1, rows))
    return direct + 0.5 * sparse.top_product(sparse.shares(above, doubt=0.3), direct, 2)


def with_cognates(tables: Tables, ours: Nouns, others: list[Nouns], limit: int) -> Tables:
    """`tables` and, as further terms with one sense each, the skeletons of up to `limit` foreign nouns."""
    roots, numbers = Vocabulary.of([root for other in others for root in other.roots])
    gather = sparse.matrix(numbers, np.arange(len(numbers)), 1.0, (len(roots), len(numbers)))
    votes = sparse.stacked([other.stated @ translation(other, ours) for other in others])
    kept = tables.terms.find(ours.evidence.keys(np.arange(ours.evidence.size)))
    votes = gather @ votes @ sparse.matrix(np.arange(len(kept)), kept, 1.0, (len(kept), len(tables.terms)))
    keys = roots.keys()
    twin = ours.first_of(keys)
    votes = sparse.top(sparse.without(votes, take(kept, take(ours.ids, twin, -1), -1)), 3)
    strength = sparse.row_maxima(votes)
    defined = take(
        np.diff(ours.evidence.informative[0].tables.arrays["senses.bounds"]), take(ours.ids, twin, -1)
    )
    # A long word is the likeliest to have a cognate, and a word that two languages share likelier still.
    worth = (
        np.minimum([len(key) for key in keys], 11)
        + 4 * (sparse.row_sums(gather) > 1)
        + 6 * (twin >= 0)
        - 8 * defined
    )
    chosen = np.flatnonzero(
        best(
            (worth + strength + 20) * (strength > 0.2) * (defined <= 1) * np.array(list(map(bool, keys))),
            limit,
        )
    )
    votes, strength = votes[chosen], strength[chosen]
    votes = sparse.scale_rows(votes, 1 / strength)
    votes = sparse.with_values(votes, votes.data * (votes.data > 0.35))
    count, size, old = len(chosen), len(tables.terms), tables.arrays
    added = {
        "counts": np.zeros((count, len(Count)), np.uint32),
        "vectors.row": np.full(count, -1, np.int32),
        "senses.order": np.where(strength > 0.6, 1, 3).astype(np.uint8),
        "senses.marginal": np.zeros(count, bool),
        "senses.lead": np.zeros(count, bool),
        "phrases.other": votes.indices,
        "phrases.role": np.where(votes.data > 0.7, Role.GENUS, Role.ALTERNATIVE).astype(np.uint8),
    }
    lengths = {
        "hits": np.zeros(count, int),
        "context": np.zeros(count, int),
        "senses": np.ones(count, int),
        "phrases": sparse.row_lengths(votes),
    }
    terms = roots.select(chosen)
    return Tables(
        {
            **old,
            **{name: np.concatenate((old[name], values)) for name, values in added.items()},
            **{
                f"{name}.bounds": offsets(np.append(np.diff(old[f"{name}.bounds"]), more))
                for name, more in lengths.items()
            },
            # Out of hash order, which packing undoes anyway.
            "terms.hashes": np.append(old["terms.hashes"], terms.hashes),
            "terms.text": np.append(old["terms.text"], terms.text),
            "terms.bounds": np.append(old["terms.bounds"], terms.bounds[1:] + old["terms.bounds"][-1]),
        }
    )
