"""English has no list of adjectives to draw on, so they are told by derivation and distribution."""

import re
from collections.abc import Iterator

from lexicons.paradigms import Paradigms, Weights
from lexicons.sample import Sample

from kindof.language import Language

ADJECTIVE = re.compile(
    r"..(?:al|ic|ous|ive|[ai]ble|ful|less|ish|[ao]ry|[ae]nt|lar|oid|[ie]an|ese|like|ile|y)$"
)
SURELY_ADJECTIVE = re.compile(r"...(?:al|ic|ous|ive|[ai]ble|ful|less|lar)$")
CLASSICAL = (("a", "um"), ("a", "on"), ("i", "us"), ("ae", "a"), ("ata", "a"), ("men", "man"))
FIELD = re.compile(r"\b(?:study|science|branch|art|field|theory|sport|discipline)\b")
ARTICLES = "a an the its their"
AFTER_NOUN = "of is was in that to for with . )"
GRADING = "very too relatively quite extremely"
ALSO_ADJECTIVES = """good better best worse worst first second third last next male female human top front
past red blue green yellow white black brown grey gray purple pink orange fine
solid short average due"""
NOUN_LIKE_PASTS = "thought left felt shot bit rose ground wound bound spoke lay stole cast"
ALSO_ADVERBS = """well back forward backward right far near long better best first later earlier early
fast hard home inside outside today tomorrow yesterday north south east west further pretty little"""


class English(Paradigms):
    def __init__(self, language: Language, definitions: dict[str, list[str]], sample: Sample) -> None:
        super().__init__(language, definitions, sample)
        self.opening = sample.after(ARTICLES.split())
        self.closing = sample.after(ARTICLES.split(), AFTER_NOUN.split())
        self.graded = sample.after(GRADING.split())
        for word in NOUN_LIKE_PASTS.split():
            self.verbs[word] |= dict.fromkeys(["PARTICIPLE", "VERB.past"], word)
        self.adjectives, self.adverbs = set(ALSO_ADJECTIVES.split()), set(ALSO_ADVERBS.split())

    def conjugation(self, lemma: str) -> Iterator[tuple[str, str]]:
        stem = lemma.removesuffix("e")
        regular = [form for form in (stem + "ed", stem + "ing", lemma + "ing") if len(stem) > 2]
        forms = {*self.forms[lemma], *(form for form in regular if form in self.listed)} - {lemma}
        if not any(form.endswith(("ing", "ed")) for form in forms):
            return
        yield lemma, "VERB"
        for form in {*forms, lemma + "s"}:
            if form.endswith("ing"):
                yield from ((form, "PARTICIPLE.ing"), (form, "PARTICIPLE.before"))
            elif form.endswith("s"):
                yield form, "VERB.s"
            elif not form.endswith(("er", "est")):
                yield from ((form, "PARTICIPLE"), (form, "PARTICIPLE.before"), (form, "VERB.past"))
        if lemma.endswith(("et", "ut", "it", "st", "ead", "come", "run")) and self.counts[lemma + "ed"] < 3:
            yield from ((lemma, "PARTICIPLE"), (lemma, "VERB.past")) if len(forms) < 4 else ()

    def is_irregular_plural(self, word: str, listed: str) -> bool:
        classical = any(
            word.endswith(old) and word.removesuffix(old) + new == listed for old, new in CLASSICAL
        )
        has_own_plural = self.counts[word + "s"] > self.counts[word] / 30  # agenda, cola
        return classical and not has_own_plural and self.counts[listed] > self.counts[word] / 30

    def is_invariable(self, word: str, singular: str) -> bool:
        if word not in self.nouns:
            return False
        if word.endswith("ics") and self.counts[word] > 8 * self.closing[singular]:
            return any(map(FIELD.search, self.definitions.get(word, ())))
        return singular not in self.nouns or self.counts[singular] * 25 < self.counts[word]

    def weights(self, word: str) -> Weights:
        singular = self.singular(word)
        weights = dict.fromkeys(self.verbs.get(word, ()), 0.3)
        if singular != word:
            return weights | ({"NOUN.plural": 1.0} if singular in self.nouns or not weights else {})
        is_participle = "PARTICIPLE.before" in weights
        if word in self.nouns:
            weights["NOUN"] = 0.1 if is_participle else 1.0
        elif word.endswith("ly") and not weights:
            return {"ADV": 1.0, "ADJ.before": 0.1}
        elif not weights:
            weights = self.guessed(word)
        if word in self.adjectives or (not is_participle and self._is_adjective(word)):
            weights |= {"ADJ.before": 1.0, "ADJ": 0.5}
        if word in self.adverbs:
            weights["ADV"] = 1.0
        return weights

    def _is_adjective(self, word: str) -> bool:
        counts = self.counts
        seldom_plural = counts[word + "s"] <= counts[word] / 5
        superlatives = (
            word.removesuffix("e") + "est",
            re.sub("y$", "i", word) + "est",
            word + word[-1] + "est",
        )
        if self.opening[word] >= 12 and self.closing[word] < self.opening[word] / 25 and seldom_plural:
            return True  # it follows an article, yet hardly ever ends the phrase
        if counts[word + "ness"] > 1 or self.graded[word] > 2 + counts[word] / 200:
            return True
        if seldom_plural and max(counts[form] for form in superlatives) > 3 and len(word) > 3:
            return True
        if not ADJECTIVE.search(word):
            return False
        derived = (word + "ly", word + "ally", word[:-1] + "ily", word[:-1] + "iness", word[:-1] + "ier")
        if word not in self.nouns or any(form in self.listed or form in self.nouns for form in derived):
            return word not in self.verbs or seldom_plural
        return self.name_share(word) > 0.8 or (seldom_plural and bool(SURELY_ADJECTIVE.search(word)))
