"""All that speaks for one listed term being another's parent, before any tree is drawn."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product

import numpy as np

from kindof import sparse
from kindof.arrays import Flags, Floats, Ints, unit
from kindof.decide.arrange.roster import ROOT, Roster
from kindof.decide.arrange.wording import Wording
from kindof.decide.features import Poll
from kindof.decide.learned import Learned, preference
from kindof.decide.network import Question, probability
from kindof.evidence.findings import Relation, Role
from kindof.evidence.tables import TOPIC, Count
from kindof.voters import nearest
from kindof.voters.ballot import Measures, Pairs, Signals

Features = Iterator[tuple[str, Floats]]
_LISTED, _UNLISTED = 10, 14
"""How many candidates the judge weighs from the list, and from all that it knows."""
_PAIRS = 50_000


class Clues:
    def __init__(self, roster: Roster, judge: Learned) -> None:
        self.roster, self.judge, self.wording = roster, judge, Wording(roster)
        self.poll = Poll(roster.ballot, judge.voters, judge.network.proposing)
        self.kinds = self._preferred(None, _UNLISTED)
        """A column per id: what the judge takes each term to be, with no thought of the list."""
        self.judged = roster.listed(self._preferred(roster.is_listed, _LISTED))

    @cached_property
    def signals(self) -> Signals:
        """A row per term and a column per parent."""
        roster, wording, ballot = self.roster, self.wording, self.roster.ballot
        general, terms = ballot.general, roster.terms
        beyond = sparse.scale_columns(self.kinds, ~roster.is_listed)
        above = general.step("stated", beyond, 30)
        said = {
            "genus": ballot.genus,
            "stated": ballot.stated,
            "patterns": ballot.patterns,
            "synonym": ballot.synonyms,
            "complement": ballot.in_role(Role.COMPLEMENT),
            "gloss": ballot.gloss,
            "context": terms.context,
            "sibling": sparse.shares(terms.hits(Relation.SIBLING), doubt=2),
            "part": sparse.shares(terms.hits(Relation.PART), doubt=2),
            "above unlisted": above,
            "far above unlisted": general.step("stated", sparse.scale_columns(above, ~roster.is_listed), 30),
            "synonym of kind": general.step("synonyms", self.kinds, 30),
        }
        whole = sparse.shares(wording.stems)
        return {
            "judged": self.judged,
            "head": wording.listed_heads,
            "ending": wording.inner(at_end=True),
            "beginning": wording.inner(at_end=False),
            "contains": roster.alike(sparse.binary(wording.stems), whole),
            "spelled in gloss": roster.alike(sparse.binary(self._bags["gloss"]), whole),
            "spelled in kinds": roster.alike(self._bags["kinds"], whole),
            "kind by synonym": roster.alike(self.kinds, ballot.synonyms),
            **{name: roster.listed(scores) for name, scores in said.items()},
        }

    @cached_property
    def likeness(self) -> Signals:
        """Each term's neighbours in the list, which tend to be its siblings."""
        roster, wording = self.roster, self.wording
        everyone = np.arange(roster.size)
        spaces = {name: self.vectors[name] for name in ("meaning", "topic", "slot")}
        bags = {**self._bags, "letters": wording.letters}
        return {
            **{
                name: nearest.nearest(nearest.arrange(vectors), vectors, everyone, 12, roster.size)
                for name, vectors in spaces.items()
            },
            **{name: roster.alike(bag, bag) for name, bag in bags.items()},
            "sibling": self.signals["sibling"] + self.signals["sibling"].T.tocsr(),
            "synonym": self.signals["synonym"] + self.signals["synonym"].T.tocsr(),
        }

    @cached_property
    def vectors(self) -> Measures:
        """Less what the whole list has in common, so that they tell its parts apart."""
        ballot, evidence = self.roster.ballot, self.roster.setting.evidence
        use, words = self.roster.terms.vectors, self.roster.terms.words
        heads = sparse.binary(self.roster.terms.heads)
        vectors = {
            "meaning": ballot.meaning_vectors,
            "topic": use[:, :TOPIC],
            "slot": use[:, TOPIC:],
            "kinds": evidence.blend(self.kinds)[:, :TOPIC],
            "gloss": ballot.gloss_vectors[:, :TOPIC],
            "modifiers": evidence.blend(words - words.multiply(heads))[:, :TOPIC],
        }
        return {name: _centred(values) for name, values in vectors.items()}

    @cached_property
    def informed(self) -> Flags:
        """Whether anything is known of a term or of its words, or another listed term shows in its spelling."""
        spelled = sum(sparse.row_lengths(self.signals[name]) for name in ("head", "ending", "contains"))
        return self.roster.ballot.meaning_vectors.any(axis=1) | (
            spelled + sparse.row_lengths(self.roster.ballot.stated) > 0
        )

    def features(self, rows: Ints, columns: Ints) -> Features:
        answers = self._answers(rows, self.roster.terms.ids[columns])
        for question in Question:
            yield f"judge: {question.name.lower()}", answers[:, question] / 4
            yield f"judge: {question.name.lower()}, likely", probability(answers[:, question])
        for name, scores in self.signals.items():
            yield name, _damped(sparse.cells(scores, rows, columns))
            yield f"{name}, reversed", _damped(sparse.cells(scores, columns, rows))
            yield f"{name}, best", _damped(sparse.row_maxima(scores))[rows]
            yield f"{name}, of all", np.log1p(sparse.column_sums(scores))[columns] / 3
        bags, wording = self._bags, self.wording
        for ours, theirs in (*product(bags, ("head", "modifiers")), *product(("kinds", "gloss"), repeat=2)):
            yield (
                f"stems: {ours}, {theirs}",
                _damped(sparse.row_dots(bags[ours], rows, bags[theirs], columns)),
            )
        yield "stems: all, gloss", _damped(sparse.row_dots(wording.stems, rows, bags["gloss"], columns))
        yield "same head", sparse.row_dots(wording.head, rows, wording.head, columns)
        yield "letters", sparse.row_dots(wording.letters, rows, wording.letters, columns)
        for ours, theirs in (
            *((name, name) for name in self.vectors),
            *((name, "topic") for name in ("kinds", "gloss", "modifiers")),
            ("topic", "gloss"),
            ("topic", "modifiers"),
        ):
            yield f"cosine: {ours}, {theirs}", dots(self.vectors[ours], rows, self.vectors[theirs], columns)
        for name, values in self._profile.items():
            yield f"term: {name}", values[rows]
            yield f"parent: {name}", values[columns]
        yield "parent: root", (columns == ROOT).astype(np.float32)
        yield "list: size", np.full(len(rows), np.log(min(self.roster.size, 3000)) / 8)

    @cached_property
    def _bags(self) -> Signals:
        wording = self.wording
        return {
            "head": wording.head_stem,
            "modifiers": wording.modifier_stems,
            "kinds": wording.weighted(wording.stems_of(self.kinds)),
            "gloss": wording.weighted(wording.stems_of(self.roster.ballot.gloss)),
        }

    @cached_property
    def _profile(self) -> Measures:
        terms, wording, meaning = self.roster.terms, self.wording, self.roster.ballot.meaning_vectors
        counts = np.log1p(np.minimum(terms.counts, 100_000)) / 8
        counted = Count.FREQUENCY, Count.IN_DEFINITIONS, Count.AS_GENUS, Count.AS_HYPERNYM
        return {
            **{count.name.lower(): counts[:, count] for count in counted},
            "proper": terms.counts[:, Count.PROPER] / (terms.counts[:, Count.FREQUENCY] + 1),
            "senses": np.log1p(self.roster.ballot.sense_totals),
            "words": np.array([min(len(words), 4) / 4 for words in wording.words]),
            "has head": np.array([bool(heads) for heads in wording.heads], np.float32),
            "shared head": np.log1p(wording.head @ sparse.column_sums(wording.head)) / 3,
            "surest kind": sparse.row_maxima(self.kinds),
            "typical": meaning @ unit(meaning.sum(axis=0, keepdims=True))[0],
        }

    def _preferred(self, allowed: Flags | None, count: int) -> sparse.Matrix:
        pairs = self.poll.candidates(allowed, count)
        scores = preference(self._answers(pairs.rows, pairs.ids), ancestors=False) / 2
        return sparse.matrix(pairs.rows, pairs.ids, scores, self.roster.terms.shape)

    def _answers(self, rows: Ints, ids: Ints) -> Floats:
        parts = (slice(start, start + _PAIRS) for start in range(0, max(len(rows), 1), _PAIRS))
        ballot = self.roster.ballot
        return np.vstack([self.judge.answers(self.poll, Pairs(ballot, rows[p], ids[p])) for p in parts])


def dots(ours: Floats, rows: Ints, theirs: Floats, columns: Ints) -> Floats:
    """For each pair of rows, their dot product."""
    parts = (slice(start, start + 1024) for start in range(0, max(len(rows), 1), 1024))
    return np.concatenate([np.vecdot(ours[rows[part]], theirs[columns[part]]) for part in parts])


def _centred(vectors: Floats) -> Floats:
    known = vectors.any(axis=1, keepdims=True)
    return unit((vectors - vectors.sum(axis=0) / (known.sum() + 5)) * known).astype(np.float32)


def _damped(scores: Floats) -> Floats:
    return np.sqrt(np.clip(scores, 0, 2))
