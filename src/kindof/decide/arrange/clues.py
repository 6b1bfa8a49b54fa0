"""What the evidence and the judge say of the listed terms, before any tree is drawn."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kindof import sparse
from kindof.arrays import Flags, Floats, Ints, unit
from kindof.decide.arrange.roster import Roster, alike
from kindof.decide.arrange.wording import Wording
from kindof.decide.learned import Learned
from kindof.decide.network import Question, probability
from kindof.evidence.findings import Relation, Role
from kindof.evidence.tables import TOPIC
from kindof.evidence.terms import Terms
from kindof.voters import nearest
from kindof.voters.ballot import Measures, Pairs, Signals
from kindof.voters.dossier import Dossier
from kindof.voters.examples import batches

_LISTED, _UNLISTED = 10, 14
"""How many candidates the judge weighs from the list, and from all the terms that it knows."""
_NEIGHBOURS, _PAIRS = 12, 50_000


@dataclass(frozen=True)
class Clues:
    """Everything has a row per term."""

    signals: Signals
    """A column per term that may be its parent."""
    likeness: Signals
    """A column per term that may be its sibling."""
    bags: Signals
    """A column per trait of spelling or of definition."""
    vectors: Measures
    """Less what the whole list has in common, so that they tell its parts apart."""


class Inquiry:
    def __init__(self, roster: Roster, judge: Learned) -> None:
        self.roster, self.judge, self.wording = roster, judge, Wording(roster)
        self.poll = judge.poll(roster.terms, together=True)
        self.ballot = self.poll.ballot
        self.kinds = self._judged(None, _UNLISTED)
        """A column per id: what the judge takes each term to be, whether or not that is listed."""

    @cached_property
    def clues(self) -> Clues:
        wording, size = self.wording, self.roster.size
        bags = {
            "head": wording.head_stem,
            "modifiers": wording.modifier_stems,
            "letters": wording.letters,
            "kinds": wording.stems_of(self.kinds),
            "gloss": wording.stems_of(self.ballot.gloss),
            "wider gloss": wording.stems_of(self._wider_gloss),
        }
        signals, vectors = self._signals(bags), self._vectors()
        likeness = {
            **{name: alike(bag, bag) for name, bag in bags.items()},
            **{name: signals[name] + signals[name].T.tocsr() for name in ("sibling", "synonym")},
        }
        for name in "meaning", "topic", "slot", "gloss":
            space = nearest.arrange(vectors[name])
            likeness[f"{name} vector"] = nearest.nearest(
                space, vectors[name], np.arange(size), _NEIGHBOURS, size
            )
        return Clues(signals, likeness, bags, vectors)

    @property
    def informed(self) -> Flags:
        """Whether anything is known of a term or of its words, or a listed term shows in its spelling."""
        signals = self.clues.signals
        said = sum(map(sparse.row_lengths, (signals["head"], signals["ending"], self.ballot.stated)))
        return said + np.count_nonzero(self.ballot.meaning_vectors, axis=1) > 0

    def answers(self, rows: Ints, ids: Ints) -> Floats:
        parts = (Pairs(self.ballot, rows[part], ids[part]) for part in batches(len(rows), _PAIRS))
        return np.vstack([self.judge.answers(self.poll, pairs) for pairs in parts])

    def _judged(self, allowed: Flags | None, count: int) -> sparse.Matrix:
        pairs = self.poll.candidates(allowed, count)
        likely = probability(self.answers(pairs.rows, pairs.ids)[:, [Question.PARENT, Question.NEAR]])
        return sparse.matrix(pairs.rows, pairs.ids, likely.mean(axis=1).round(4), self.roster.terms.shape)

    @cached_property
    def _wider_gloss(self) -> sparse.Matrix:
        """The words that define a term's own and defining words: a "medical" specialty is about medicine."""
        ids, words = sparse.compact(self.ballot.gloss + 0.5 * self.roster.terms.words)
        return sparse.top_product(words, Dossier(Terms(self.ballot.evidence, ids)).gloss, 40)

    def _signals(self, bags: Signals) -> Signals:
        roster, wording, ballot = self.roster, self.wording, self.ballot
        general, terms, unlisted = ballot.general, roster.terms, ~roster.is_listed
        above = general.step("stated", sparse.scale_columns(self.kinds, unlisted), 30)
        said = {
            "judged": self._judged(roster.is_listed, _LISTED),
            "genus": ballot.genus,
            "stated": ballot.stated,
            "patterns": ballot.patterns,
            "synonym": ballot.synonyms,
            "complement": ballot.in_role(Role.COMPLEMENT),
            "gloss": ballot.gloss,
            "wider gloss": self._wider_gloss,
            "context": terms.context,
            "sibling": sparse.shares(terms.hits(Relation.SIBLING), doubt=2),
            "part": sparse.shares(terms.hits(Relation.PART), doubt=2),
            "above unlisted": above,
            "far above unlisted": general.step("stated", sparse.scale_columns(above, unlisted), 30),
            "synonym of kind": general.step("synonyms", self.kinds, 30),
        }
        whole = sparse.shares(wording.stems)
        return {
            **{name: roster.listed(scores) for name, scores in said.items()},
            "head": wording.listed_heads,
            "ending": wording.inner(at_end=True),
            "beginning": wording.inner(at_end=False),
            "contains": alike(sparse.binary(wording.stems), whole),
            "spelled in gloss": alike(sparse.binary(bags["gloss"]), whole),
            "spelled in kinds": alike(bags["kinds"], whole),
            "kind by synonym": alike(self.kinds, ballot.synonyms),
        }

    def _vectors(self) -> Measures:
        ballot, terms = self.ballot, self.roster.terms
        modifiers = terms.words - terms.words.multiply(sparse.binary(terms.heads))
        vectors = {
            "meaning": ballot.meaning_vectors,
            "topic": terms.vectors[:, :TOPIC],
            "slot": terms.vectors[:, TOPIC:],
            "kinds": ballot.evidence.blend(self.kinds)[:, :TOPIC],
            "gloss": ballot.gloss_vectors[:, :TOPIC],
            "modifiers": ballot.evidence.blend(modifiers)[:, :TOPIC],
        }
        return {name: _centred(values) for name, values in vectors.items()}


def _centred(vectors: Floats) -> Floats:
    known = vectors.any(axis=1, keepdims=True)
    return unit((vectors - vectors.sum(axis=0) / (known.sum() + 5)) * known).astype(np.float32)
