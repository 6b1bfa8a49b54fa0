"""2020 paper, section 3.3.5: written rules from endings to concepts of the core ontology."""

import re
from functools import cache

import numpy as np

from kindof import sparse
from kindof.arrays import Ints
from kindof.evidence.pool import Evidence
from kindof.evidence.terms import Terms
from kindof.language import Language
from kindof.voters.ballot import Ballot, Signals
from kindof.voters.morfeo import head_words

_LONGEST = 12
"""Letters that a rule can see."""


def concepts(terms: Terms) -> Ints:
    """For each term, the place in the core ontology of the rule with the longest ending that fits, or -1."""
    pattern, places = _rules(terms.evidence.language)
    found = (pattern.search(word, max(len(word) - _LONGEST, 2)) for word in head_words(terms))
    return np.fromiter((places[match.lastgroup] if match else -1 for match in found), int, len(terms))


def concept_labels(evidence: Evidence) -> tuple[Ints, Ints]:
    """Each label of the core ontology, preferred ones first: its concept's place, and its id."""
    places, keys = _labels(evidence.language)
    return places, evidence.ids(keys)


def vote(ballot: Ballot) -> Signals:
    shape = len(ballot.evidence.language.core), ballot.evidence.size
    labels = sparse.binary(sparse.matrix(*concept_labels(ballot.evidence), 1.0, shape))
    return {"rule": sparse.without(sparse.rows_of(labels, concepts(ballot.terms)), ballot.terms.ids)}


@cache
def _labels(language: Language) -> tuple[Ints, list[str]]:
    places = [place for place, concept in enumerate(language.core) for _ in concept.labels]
    return np.array(places, int), language.keys(
        label for concept in language.core for label in concept.labels
    )


@cache
def _rules(language: Language) -> tuple[re.Pattern[str], dict[str | None, int]]:
    """All the rules as one pattern, and the concept that each of its groups stands for."""
    places = {concept.id: place for place, concept in enumerate(language.core)}
    rules = {f"rule{number}": rule for number, rule in enumerate(language.suffix_rules)}
    pattern = "|".join(f"(?P<{name}>{rule.pattern.pattern})" for name, rule in rules.items())
    return re.compile(pattern or "(?!)"), {name: places[rule.concept] for name, rule in rules.items()}
