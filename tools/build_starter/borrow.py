"""Hypernyms for a language's rare words, from their cognates in the other languages."""

from dataclasses import dataclass

import numpy as np
from build_starter.trim import best

from kindof import sparse
from kindof.arrays import Floats, Ints, find, offsets, take
from kindof.corpus.vocabulary import Vocabulary
from kindof.decide.grow import nouns
from kindof.evidence.findings import Role
from kindof.evidence.pool import Evidence
from kindof.evidence.tables import OTHER_WORD, Count, Tables
from kindof.evidence.terms import Terms
from kindof.language.cognates import MARK, skeletons
from kindof.voters.dossier import Dossier
from kindof.voters.examples import batches

_STEM = len(MARK) + 9


@dataclass(frozen=True)
class Nouns:
    """A language's nouns and the hypernyms that its evidence states."""

    evidence: Evidence
    ids: Ints
    roots: list[str]
    stated: sparse.Matrix
    gloss: sparse.Matrix

    @classmethod
    def of(cls, evidence: Evidence) -> "Nouns":
        counts = evidence.counts(np.arange(evidence.size))
        cited = np.flatnonzero(counts[:, Count.AS_GENUS] + counts[:, Count.AS_HYPERNYM] >= 2)
        tables = evidence.informative[0].tables
        said = np.flatnonzero(
            (tables.terms.word_counts() == 1)
            & (counts[:, Count.PROPER] <= counts[:, Count.NOUN] + 1)
            & (counts[:, Count.CONTENT] + counts[:, Count.IN_DEFINITIONS] > 0)
        )
        ids = np.array(list(dict.fromkeys(np.concatenate((nouns(evidence, None), cited, said)).tolist())))
        dossiers = (Dossier(Terms(evidence, ids[rows])) for rows in batches(len(ids), 1 << 15))
        parts = [(sparse.top(d.stated + 0.5 * d.synonyms, 4), sparse.top(d.gloss, 8)) for d in dossiers]
        stated, gloss = map(sparse.stacked, zip(*parts, strict=True))
        # "An antidepressant drug": a defining word that is a category under the genus is a finer genus.
        rows = np.full(evidence.size, -1)
        rows[ids] = np.arange(len(ids))
        agreement = sparse.row_dots(stated, sparse.row_numbers(gloss), stated, rows[gloss.indices])
        category = (counts[:, Count.AS_GENUS] + counts[:, Count.AS_HYPERNYM] >= 5)[gloss.indices]
        stated += sparse.with_values(
            gloss, np.minimum(8 * gloss.data * agreement, 1) * category * (agreement > 0.15)
        )
        return cls(evidence, ids, skeletons(evidence.keys(ids), evidence.language), stated, gloss)

    def natives(self, roots: list[str]) -> Ints:
        """For each skeleton, the id of the commonest native word that has it, or its long stem."""
        counts, lexicon = self.evidence.counts(self.ids), self.evidence.language.lexicon
        uses = counts[:, Count.FREQUENCY] + counts[:, Count.IN_DEFINITIONS]
        keys, rows = self.evidence.keys(self.ids), {}
        for row in np.argsort(uses + counts[:, Count.NOUN], kind="stable").tolist():
            if self.roots[row] and (uses[row] >= 5 or all(word in lexicon for word in keys[row].split())):
                rows[self.roots[row]] = rows[_stem(self.roots[row])] = row
        exact, alike = (
            np.array([rows.get(name, -1) for name in names]) for names in (roots, map(_stem, roots))
        )
        # A rare exact match is often the foreign word itself, quoted in our text.
        return take(self.ids, np.where(take(uses, alike) >= 3 * take(uses, exact), alike, exact), -1)

    def first_of(self, roots: list[str]) -> Ints:
        """The row of the commonest noun with each skeleton, or -1."""
        rows = {root: row for row, root in reversed(list(enumerate(self.roots))) if root}
        return np.array([rows.get(root, -1) for root in roots])


def _stem(root: str) -> str:
    return f"{root[:_STEM]}*" if len(root) > _STEM and " " not in root.removeprefix(MARK) else root


def translation(theirs: Nouns, ours: Nouns) -> tuple[sparse.Matrix, sparse.Matrix]:
    """A row per foreign id: its translation, and for one that has none those of its hypernyms.

    A translation comes from the core ontology, its spelling and its cognate hyponyms.
    """
    shape, twin = (theirs.evidence.size, ours.evidence.size), ours.first_of(theirs.roots)
    left, right = theirs.stated[twin >= 0], ours.stated[twin[twin >= 0]]
    together = (left.T @ right).tocsr()
    cosine = sparse.scale_rows(together, 1 / np.sqrt(sparse.column_sums(left) + 2))
    cosine = sparse.scale_columns(cosine, 1 / np.sqrt(sparse.column_sums(right) + 2))
    trust = np.interp(
        list(map(len, theirs.roots)), (9, 13), (0.3, 0.8)
    )  # Long words are seldom false friends.
    spelled = sparse.matrix(theirs.ids, ours.natives(theirs.roots), trust, shape)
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
    return direct, 0.5 * sparse.top_product(sparse.shares(above, doubt=0.3), direct, 2)


@dataclass(frozen=True)
class Loans:
    """A row per skeleton, and a column per term of the borrowing language."""

    roots: Vocabulary
    strength: Floats
    hypernyms: sparse.Matrix
    words: sparse.Matrix


def _telling(hypernyms: sparse.Matrix) -> sparse.Matrix:
    """Only a few fit in a pack, and a rare hypernym says more than a common one."""
    rarity = (sparse.column_sums(hypernyms) + 50) ** -0.35
    return sparse.scale_columns(sparse.mapped(hypernyms, lambda weight: weight**0.7), rarity)


def borrow(ours: Nouns, others: list[Nouns], limit: int) -> Loans:
    """What the others say of up to `limit` nouns that our language defines once or never."""
    roots, numbers = Vocabulary.of([root for other in others for root in other.roots])
    gather = sparse.matrix(numbers, np.arange(len(numbers)), 1.0, (len(roots), len(numbers)))
    translated = [(other, *translation(other, ours)) for other in others]
    twin = take(ours.ids, ours.first_of(roots.keys()), -1)
    hypernyms = gather @ sparse.stacked(
        [other.stated @ (direct + above) for other, direct, above in translated]
    )
    hypernyms = sparse.without(hypernyms, twin)
    strength, letters = sparse.row_maxima(hypernyms), np.diff(roots.bounds) - 1
    hypernyms = sparse.top(_telling(hypernyms), 3)
    words = gather @ sparse.stacked([other.gloss @ direct for other, direct, _ in translated])
    words = sparse.top(sparse.without(words, twin), 4)
    defined = take(np.diff(ours.evidence.informative[0].tables.arrays["senses.bounds"]), twin)
    # A long word is the likeliest to have a cognate, and a word that two languages share likelier still.
    worth = 20 + np.minimum(letters, 11) + 4 * (sparse.row_sums(gather) > 1) + 6 * (twin >= 0) - 8 * defined
    chosen = np.flatnonzero(
        best((worth + strength) * ((strength > 0.12) & (defined <= 1) & (letters > 0)), limit)
    )
    shares = sparse.scale_rows(hypernyms[chosen], 1 / sparse.row_maxima(hypernyms)[chosen])
    return Loans(
        roots.select(chosen),
        strength[chosen],
        sparse.with_values(shares, shares.data * (shares.data > 0.35)),
        words[chosen],
    )


def with_loans(tables: Tables, loans: Loans, lender: Vocabulary) -> Tables:
    """`tables` and each skeleton as a further term with one sense. `lender` numbers the loans' columns."""
    count, old, hypernyms, words = len(loans.roots), tables.arrays, loans.hypernyms, loans.words
    rows = np.concatenate((sparse.row_numbers(hypernyms), sparse.row_numbers(words)))
    order = np.lexsort((-np.append(hypernyms.data + 100, words.data), rows))
    roles = np.append(
        np.where(hypernyms.data > 0.7, Role.GENUS, Role.ALTERNATIVE), np.full(words.nnz, OTHER_WORD)
    )
    added = {
        "counts": np.zeros((count, len(Count)), np.uint32),
        "vectors.row": np.full(count, -1, np.int32),
        "senses.order": np.where(loans.strength > 0.6, 1, 3).astype(np.uint8),
        "senses.marginal": np.zeros(count, bool),
        "senses.lead": np.zeros(count, bool),
        "phrases.other": find(
            tables.terms.hashes, lender.hashes[np.append(hypernyms.indices, words.indices)[order]]
        ),
        "phrases.role": roles[order].astype(np.uint8),
        "terms.hashes": loans.roots.hashes,  # Out of order, which packing undoes anyway.
        "terms.text": loans.roots.text,
    }
    lengths = {
        "hits": np.zeros(count, int),
        "context": np.zeros(count, int),
        "senses": np.ones(count, int),
        "phrases": np.bincount(rows, minlength=count),
        "terms": np.diff(loans.roots.bounds),
    }
    bounds = {
        f"{name}.bounds": offsets(np.append(np.diff(old[f"{name}.bounds"]), more))
        for name, more in lengths.items()
    }
    whole = {**old, **bounds, **{name: np.concatenate((old[name], more)) for name, more in added.items()}}
    # Borrowed senses also show which words are categories.
    for count, role in (Count.AS_GENUS, Role.GENUS), (Count.IN_DEFINITIONS, OTHER_WORD):
        np.add.at(whole["counts"][:, count], added["phrases.other"][added["phrases.role"] == role], 1)
    return Tables(whole)
