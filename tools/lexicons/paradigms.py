"""What each form can be, and its lemma, from headwords, simplemma's paradigms and corpus counts."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator

from lexicons.sample import Sample
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from kindof.language import Language
from kindof.language.lexicon import Lexicon
from kindof.language.readings import parse_readings
from kindof.language.spelling import fold, normalise

Weights = dict[str, float]

NAME = 0.6
"""A word that is capitalised more often than this, inside sentences, is above all a name."""


class Paradigms(ABC):
    """What the three languages share. A subclass knows its verbs, adjectives and false plurals."""

    def __init__(self, language: Language, definitions: dict[str, list[str]], sample: Sample) -> None:
        self.rules = Lexicon(language.grammar)
        self.sample, self.counts, self.definitions = sample, sample.in_lower_case, definitions
        known = DefaultDictionaryFactory().get_dictionary(language.code)
        self.listed = {normalise(form): normalise(lemma) for form, lemma in known.items() if form.islower()}
        self.forms: dict[str, list[str]] = defaultdict(list)
        for form, lemma in self.listed.items():
            self.forms[lemma].append(form)
        headwords = [word for word, senses in definitions.items() if any(map(self.defines_noun, senses))]
        headwords += [label for concept in language.core for label in concept.labels]
        self.nouns = {normalise(word) for word in headwords if word.islower() and " " not in word}
        frequent_last = sorted(filter(self.is_known, sample.ids), key=lambda word: self.counts[word])
        self.by_folded = {fold(word): word for word in frequent_last}
        self.verbs: dict[str, dict[str, str]] = defaultdict(dict)
        """For each form, the infinitive of each of its states as a verb."""
        for lemma in sorted(self.forms, key=lambda lemma: self.counts[lemma]):
            for form, state in sorted(self.conjugation(lemma)):
                self.verbs[form][state] = lemma

    @abstractmethod
    def conjugation(self, lemma: str) -> Iterator[tuple[str, str]]:
        """Each form of a verb with its state, or nothing if the lemma is no verb."""

    @abstractmethod
    def is_irregular_plural(self, word: str, listed: str) -> bool: ...

    @abstractmethod
    def is_invariable(self, word: str, singular: str) -> bool: ...

    @abstractmethod
    def weights(self, word: str) -> Weights:
        """A rough weight for each state that the word may take in lower case."""

    def defines_noun(self, definition: str) -> bool:
        return True

    def could_be_noun(self, word: str) -> bool:
        return self.singular(word) in self.nouns

    def guessed(self, word: str) -> Weights:
        costs = parse_readings(self.rules.classes[self.rules.look_up(word)[1]])
        return {state: 2**-cost for state, cost in costs.items() if state != "PROPN"} or {"PROPN": 1.0}

    def name_share(self, word: str) -> float:
        return self.sample.as_name[word] / (self.sample.as_name[word] + self.counts[word] + 1)

    def is_known(self, word: str) -> bool:
        return word in self.nouns or word in self.listed

    def accented(self, word: str) -> str:
        """What was meant by arbol or Etats. A word in its own right stays."""
        meant = self.by_folded.get(word, word)
        is_slip = self.counts[meant] > 20 * self.counts[word] + 5 and meant not in self.rules
        is_own = self.singular(word) in self.nouns or word in self.verbs or self.counts[word] > 50
        return meant if is_slip and not is_own and self.singular(meant) in self.nouns else word

    def singular(self, word: str) -> str:
        """The word itself unless it is the plural of a noun, adjective or participle."""
        if word in self.rules:
            return self.rules.look_up(word)[0]
        listed, seen = self.listed.get(word, word), self.sample.counts
        if listed in self.nouns and self.is_irregular_plural(word, listed):
            return listed
        options = self.rules.singulars(word)
        known = [
            s
            for s in options
            if s != word and (s in self.nouns or (len(s) > 2 and (s in self.listed or seen[s] > 2)))
        ]
        if not known or len(word) < 3:
            return word if word in self.nouns or self.name_share(word) > NAME else self.rules.look_up(word)[0]
        best = max(
            known, key=lambda s: (seen[s] + 1) * (20 if s in self.nouns else 1) * (20 if s == listed else 1)
        )
        if self.name_share(word) > 0.85 and seen[word] > 5:  # Paris and Wales stay, but not Romans
            return best if self.name_share(best) > NAME and seen[best] > seen[word] / 3 else word
        looks_singular = options[0] == word or len(word) == 3
        if looks_singular and listed == word and (word in self.nouns or best not in self.nouns):
            return word
        return word if self.is_invariable(word, best) else best

    def lemma(self, word: str, shares: Weights) -> str:
        """Nouns win; only what is nearly always a verb goes to its infinitive."""
        infinitives = self.verbs.get(word, {})
        finite = {state: shares.get(state, 0) for state in infinitives if state.startswith("VERB")}
        if (
            sum(finite.values()) < 0.9 * sum(shares.values())
            or self.could_be_noun(word)
            or self.name_share(word) > NAME
        ):
            return self.singular(word)
        return infinitives[max(finite, key=finite.__getitem__)]
