"""What a voter is handed."""

from dataclasses import dataclass

import numpy as np

from kindof import sparse
from kindof.arrays import Floats, Ints, unit
from kindof.evidence.tables import TOPIC
from kindof.evidence.terms import Terms
from kindof.parallel import lazy
from kindof.voters.dossier import Dossier
from kindof.voters.examples import Examples
from kindof.voters.general import General

Signals = dict[str, sparse.Matrix]
Measures = dict[str, Floats]
_KIND = 0.6


class Ballot(Dossier):
    """A batch of terms to vote on. A term that is in the taxonomy must be judged without its own links."""

    def __init__(self, terms: Terms, taxonomy: Examples, general: General, together: bool = False) -> None:
        """With `together` the terms are a user's list, and may tell something of one another."""
        super().__init__(terms)
        self.taxonomy, self.general, self.together = taxonomy, general, together

    @lazy
    def own_parents(self) -> sparse.Matrix:
        """The links to hide."""
        return self.taxonomy.parents_of(self.terms.ids)

    @lazy
    def finer(self) -> sparse.Matrix:
        """Early defining words that name a kind of the genus: "a SEDATIVE drug"."""
        senses, (sense, word, place) = self.terms.senses, self.defining_words
        early = place < 4
        words = sparse.highest(
            senses.term[sense[early]], word[early], senses.weight[sense[early]], self.terms.shape
        )
        words = sparse.without(words, self.terms.ids)
        ids, which = np.unique(words.indices, return_inverse=True)
        genus = self.stated + self.general.step("synonyms", self.stated, 6)
        agreement = sparse.row_dots(genus, sparse.row_numbers(words), self.general.stated(ids), which)
        return sparse.with_values(words, words.data * np.minimum(2 * agreement, 1))

    @lazy
    def named(self) -> sparse.Matrix:
        """The stated hypernyms, and the finer ones."""
        return self.stated.maximum(self.finer).tocsr()

    @lazy
    def centre(self) -> Floats:
        """The mean meaning of a user's list. It is the longer, up to 1, the more the terms have in common."""
        return self.meaning_vectors.sum(axis=0) * self.together / (len(self.terms) + 3)

    def step_up(self, scores: sparse.Matrix, count: int = 20) -> sparse.Matrix:
        return self.taxonomy.step_up(scores, self.terms.ids, count)


@dataclass(frozen=True)
class Pairs:
    """Links to weigh: a row of the ballot and the id of a hypernym for each."""

    ballot: Ballot
    rows: Ints
    ids: Ints

    @lazy
    def _distinct(self) -> tuple[Ints, Ints]:
        return np.unique(self.ids, return_inverse=True)

    @lazy
    def hypernyms(self) -> Terms:
        """Each hypernym once."""
        return Terms(self.ballot.evidence, self._distinct[0])

    @property
    def which(self) -> Ints:
        """Each pair's row in `hypernyms`."""
        return self._distinct[1]

    @lazy
    def kinds(self) -> Floats:
        """For each hypernym, where its own stated hypernyms lie. Rare words have no other vector."""
        return self.ballot.evidence.blend(self.ballot.general.stated(self.hypernyms.ids))

    @lazy
    def centrality(self) -> Floats:
        """How near each pair's hypernym lies to the centre of the list."""
        return (unit(self.hypernyms.vectors + _KIND * self.kinds) @ self.ballot.centre)[self.which]

    @lazy
    def own(self) -> Floats:
        """1 where the taxonomy states the pair. Only for taking that link out of a count."""
        return self.forward(self.ballot.own_parents)

    def forward(self, scores: sparse.Matrix) -> Floats:
        """From a matrix with a row per term: its score for the hypernym."""
        return sparse.cells(scores, self.rows, self.ids)

    def backward(self, scores: sparse.Matrix) -> Floats:
        """From a matrix with a row per hypernym: its score for the term."""
        terms = self.ballot.terms.ids[self.rows]
        return sparse.cells(scores, self.which, np.maximum(terms, 0)) * (terms >= 0)

    def shared(self, of_terms: sparse.Matrix, of_hypernyms: sparse.Matrix) -> Floats:
        return sparse.row_dots(of_terms, self.rows, of_hypernyms, self.which)

    def cosines(self, of_terms: Floats, of_hypernyms: Floats) -> tuple[Floats, Floats]:
        """The dot products of the topic halves, and of the slot halves."""
        topic, slot = np.empty((2, len(self.rows)), np.float32)
        for start in range(0, len(topic), 512):  # Few enough to stay in the processor's cache.
            part = slice(start, start + 512)
            one, other = of_terms[self.rows[part]], of_hypernyms[self.which[part]]
            topic[part] = np.vecdot(one[:, :TOPIC], other[:, :TOPIC])
            slot[part] = np.vecdot(one[:, TOPIC:], other[:, TOPIC:])
        return topic, slot
