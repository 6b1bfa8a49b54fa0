"""What several voters need to know of a batch of terms, worked out once."""

import numpy as np

from kindof import sparse
from kindof.arrays import Floats, places_in_runs, unit
from kindof.evidence.findings import Relation, Role
from kindof.evidence.pool import halves_to_unit
from kindof.evidence.tables import NOUN_WORD, TOPIC, Count
from kindof.evidence.terms import Terms
from kindof.parallel import lazy

PATTERN_WEIGHTS = {
    Relation.COPULA: 1.0,
    Relation.EXAMPLE: 1.0,
    Relation.APPOSITION: 0.6,
    Relation.LOOSE: 0.25,
}
_STATED, _GLOSS = 12, 24


class Dossier:
    def __init__(self, terms: Terms) -> None:
        self.terms, self.evidence = terms, terms.evidence

    def in_role(self, role: int, *, summed: bool = False) -> sparse.Matrix:
        """The phrases that have a role in a term's definitions, each with the weight of its best sense."""
        senses, phrases = self.terms.senses, self.terms.phrases
        chosen = phrases.role == role
        sense = phrases.sense[chosen]
        combine = sparse.matrix if summed else sparse.highest
        return combine(senses.term[sense], phrases.other[chosen], senses.weight[sense], self.terms.shape)

    @lazy
    def sense_totals(self) -> Floats:
        senses = self.terms.senses
        return np.bincount(senses.term, senses.weight, len(self.terms)).astype(np.float32)

    def role_share(self, role: int) -> sparse.Matrix:
        """The weighted share of a term's senses in which a phrase has the role."""
        return sparse.scale_rows(self.in_role(role, summed=True), 1 / (self.sense_totals + 0.2))

    @lazy
    def genus(self) -> sparse.Matrix:
        return self.role_share(Role.GENUS)

    @lazy
    def patterns(self) -> sparse.Matrix:
        """Each hypernym's share of what the is-a patterns say."""
        hits = self.terms.all_hits
        weights = np.array([PATTERN_WEIGHTS.get(relation, 0) for relation in Relation])[hits.relation]
        said = weights > 0
        counts = sparse.matrix(
            hits.term[said], hits.other[said], (weights * hits.count)[said], self.terms.shape
        )
        return sparse.shares(counts, doubt=2)

    @lazy
    def stated(self) -> sparse.Matrix:
        """The hypernyms that a definition, a pattern or the term's own wording states outright."""
        stated = self.genus + 0.5 * self.role_share(Role.ALTERNATIVE) + self.patterns + 0.7 * self.terms.heads
        stated = sparse.top(sparse.without(stated, self.terms.ids), _STATED)
        return sparse.scale_rows(stated, 1 / np.maximum(sparse.row_maxima(stated), 1))

    @lazy
    def synonyms(self) -> sparse.Matrix:
        said = sparse.shares(self.terms.hits(Relation.SYNONYM), doubt=2)
        return sparse.top(sparse.without(self.role_share(Role.SYNONYM) + said, self.terms.ids), _STATED // 2)

    @lazy
    def defining_words(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each content word of each definition: its sense, its id, and its place in the definition."""
        phrases = self.terms.phrases
        words = phrases.role >= NOUN_WORD
        return phrases.sense[words], phrases.other[words], places_in_runs(phrases.sense[words])

    @lazy
    def sense_words(self) -> sparse.Matrix:
        """A row per sense: its words, the rare and the early ones weighing most."""
        sense, word, place = self.defining_words
        shape = len(self.terms.senses.term), self.evidence.size
        words, which = sparse.distinct_ids(word, self.evidence.size)
        rarity = np.log1p(50_000 / (self.evidence.counts(words)[:, Count.IN_DEFINITIONS] + 20))
        return sparse.unit_rows(sparse.matrix(sense, word, rarity[which] / (1 + 0.15 * place), shape))

    @lazy
    def gloss(self) -> sparse.Matrix:
        """The words of all of a term's definitions, as a unit vector."""
        senses = self.terms.senses
        weights = sparse.matrix(
            senses.term, np.arange(len(senses.term)), senses.weight, (len(self.terms), len(senses.term))
        )
        return sparse.unit_rows(sparse.top_product(weights, self.sense_words, _GLOSS))

    @lazy
    def kind_vectors(self) -> Floats:
        """Where the term's stated hypernyms and synonyms lie."""
        return self.evidence.blend(self.stated + 0.5 * self.synonyms)

    @lazy
    def gloss_vectors(self) -> Floats:
        return self.evidence.blend(self.gloss)

    @lazy
    def meaning_vectors(self) -> Floats:
        """All of the above in one unit vector, so that terms with different evidence can be compared."""
        trust = np.sqrt(np.minimum(self.terms.counts[:, [Count.FREQUENCY]] + 10, 100) / 100)
        whole = halves_to_unit(trust * self.terms.vectors + self.kind_vectors + 0.8 * self.gloss_vectors)
        whole[:, TOPIC:] *= 0.7
        return unit(whole)
