"""Spanish and French, where adjectives show gender and most of them can also stand as nouns."""

import re
from abc import abstractmethod
from collections.abc import Iterator
from typing import ClassVar

from lexicons.paradigms import Paradigms, Weights
from lexicons.sample import Sample

from kindof.language import Language
from kindof.language.spelling import fold, normalise

LEAST_VERB_FORMS = 7


class Romance(Paradigms):
    INFINITIVE: re.Pattern[str]
    NOT_FINITE: ClassVar[dict[str, re.Pattern[str]]]
    HOMOGRAPHS: ClassVar[dict[str, str]]
    """Endings of regular verbs whose forms simplemma often files under a noun or an adjective."""
    ADJECTIVE: re.Pattern[str]
    BEFORE_NOUN: re.Pattern[str]
    ADVERB: re.Pattern[str]
    SINGULAR_ARTICLES: str
    PLURAL_ARTICLES: str
    PREPOSITIONS: str

    def __init__(self, language: Language, definitions: dict[str, list[str]], sample: Sample) -> None:
        super().__init__(language, definitions, sample)
        self.as_singular = sample.after(self.SINGULAR_ARTICLES.split())
        self.as_plural = sample.after(self.PLURAL_ARTICLES.split())
        self.as_noun = sample.after(
            f"{self.SINGULAR_ARTICLES} {self.PLURAL_ARTICLES} {self.PREPOSITIONS}".split()
        )

    @abstractmethod
    def is_participle(self, form: str, lemma: str) -> bool: ...

    @abstractmethod
    def has_two_genders(self, singular: str) -> bool: ...

    def conjugation(self, lemma: str) -> Iterator[tuple[str, str]]:
        if not self.INFINITIVE.search(lemma) or len(self.forms[lemma]) < LEAST_VERB_FORMS:
            return
        yield lemma, "VERB.inf"
        regular = [lemma[:-2] + ending for ending in self.HOMOGRAPHS.get(lemma[-2:], "").split()]
        for form in {*self.forms[lemma], *regular} - {lemma}:
            if self.is_participle(form, lemma):
                yield form, "PARTICIPLE.plural" if self.rules.look_up(form)[0] != form else "PARTICIPLE"
                yield from [(form, "VERB")] if form.endswith(("it", "is")) else []
            else:
                yield form, next((s for s, ending in self.NOT_FINITE.items() if ending.search(form)), "VERB")

    def is_invariable(self, word: str, singular: str) -> bool:
        """Un cours, la crisis. A stray slip in the corpus must not decide it."""
        if word in self.nouns and not self.is_known(singular):
            return True
        as_singular, as_plural = self.as_singular[word], self.as_plural[word]
        if word in self.nouns:
            return as_singular > as_plural / 2
        return as_singular > 2 + as_plural and word not in self.verbs

    def weights(self, word: str) -> Weights:
        singular = self.singular(word)
        number = ".plural" if singular != word else ""
        weights = dict.fromkeys(self.verbs.get(word, ()), 0.15)
        is_noun = singular in self.nouns
        if self.ADVERB.search(word) and not weights:
            return {"ADV": 1.0, "NOUN": 1.0 if is_noun else 0.05}
        precedes = self.BEFORE_NOUN.fullmatch(singular)
        if not (is_noun or weights or precedes or self.has_two_genders(singular)):
            before = {"ADJ.before": 0.02} if self.ADJECTIVE.search(singular) else {}
            return {"NOUN" + number: 0.3} | self.guessed(word) | before
        participle = next((state for state in weights if state.startswith("PARTICIPLE")), None)
        if participle:
            weights[participle] = 1.0
        is_adjective = participle in (None, "PARTICIPLE.ing") and self._is_adjective(word, singular)
        if is_adjective:
            weights["ADJ" + number] = 1.0
        if precedes:
            weights |= {"ADJ.before": 2.0, "ADJ" + number: 0.3}
        elif is_adjective and not is_noun:
            weights["ADJ.before"] = 0.02
        if is_noun or participle or is_adjective or self.could_be_noun(word):
            weights["NOUN" + number] = 1.0 if is_noun else 0.1
            if word.endswith(("s", "x")) and not number:
                weights["NOUN.plural"] = 0.3
        return weights or self.guessed(word)

    def _is_adjective(self, word: str, singular: str) -> bool:
        """By its distribution if it is frequent: a noun mostly follows an article or a preposition."""
        looks_so = self.has_two_genders(singular) or bool(self.ADJECTIVE.search(singular))
        if singular not in self.nouns or self.counts[word] < 10:
            return looks_so
        return self.as_noun[word] < self.counts[word] * (
            0.55 if looks_so else 0.25 * (word not in self.verbs)
        )


class Spanish(Romance):
    INFINITIVE = re.compile("[aeií]r$")
    NOT_FINITE: ClassVar = {"VERB.inf": re.compile("(?:[aáeéií]r|[aáeé]ndo)(?:se|me|te|nos)?(?:l[aeo]s?)?$")}
    HOMOGRAPHS: ClassVar = {"ar": "a an e en ado ada ados adas"} | dict.fromkeys(
        ["er", "ir"], "e en ido ida idos idas"
    )
    PARTICIPLE = re.compile("(?:ad|[ií]d|iert|uest|uelt|ech|dich|crit|vist|uert|rot)[oa]s?$")
    ADJECTIVE = re.compile("..(?:(?:ic|os|iv|[ao]ri|e)[oa]|ble|al|[ae]nte|lar|ense|ista|il|forme|ior)$")
    BEFORE_NOUN = re.compile(
        "gran|grande|buen|mal|primer|tercer|mejor|mayor|menor|principal|diferente|importante"
        "|doble|breve|posible|siguiente|actual|enorme|fuerte|(?:pequeñ|buen|mal|nuev"
        "|viej|antigu|primer|segund|tercer|cuart|últim|mism|propi|ciert|grues"
        "|divers|distint|numeros|alt|baj|larg|únic|dich)[oa]"
    )
    ADVERB = re.compile("..mente$")
    SINGULAR_ARTICLES = "el un una del al su esta la"
    PLURAL_ARTICLES = "los las unos unas sus estos estas"
    PREPOSITIONS = "de en con por a sin para como cada este ese cuyo otros otras dos tres"

    def is_participle(self, form: str, lemma: str) -> bool:
        return bool(self.PARTICIPLE.search(form)) and form.removesuffix("s")[:-1] != lemma[:-2]  # not decido

    def is_irregular_plural(self, word: str, listed: str) -> bool:
        return listed.endswith("n") and fold(word) == fold(listed) + "es"  # jóvenes

    def has_two_genders(self, singular: str) -> bool:
        """No verb form ends in -os, so espesa is an adjective if espesos is in use."""
        if singular.endswith(("o", "a")) and not singular.endswith("ora"):
            return self.counts[singular[:-1] + "os"] > 0 and self.counts[singular[:-1] + "a"] > 0
        return (
            singular.endswith(("or", "ora", "és", "ol"))
            and fold(singular).removesuffix("a") + "a" in self.listed
        )

    def could_be_noun(self, word: str) -> bool:
        """The dictionary is small, and a rare verb form in -a, -e or -o is as likely a noun that it lacks."""
        singular = word.removesuffix("s")
        is_short = any(singular[:-1] == lemma[:-2] for lemma in self.verbs.get(word, {}).values())
        is_doubtful = self.counts[singular] < 15 or self.as_noun[singular] > self.counts[singular] / 5
        return super().could_be_noun(word) or (
            singular.endswith(("a", "e", "o")) and is_short and is_doubtful
        )


class French(Romance):
    INFINITIVE = re.compile("(?:[eiï]r|re)$")
    NOT_FINITE: ClassVar = {"PARTICIPLE.ing": re.compile("ant$"), "ADJ": re.compile("ant(?:e|s|es)$")}
    HOMOGRAPHS: ClassVar = {"er": "e ent é ée és ées ant", "ir": "i ie"}
    PARTICIPLE = re.compile("(?:i|u|is|it|int|ert|ort)e?s?$")
    ADJECTIVE = re.compile(
        "..(?:ique|[ai]ble|ale?|if|ive|eux|euse|[ao]ire|el|ien|ienne|[ae]nte?|iste|forme|acée?|oïde)$"
    )
    BEFORE_NOUN = re.compile(
        "(?:petit|grand|haut|joli|mauvais|second|meilleur|seul|vrai|fort|certain|différent|principal|divers)e?"
        "|gros|grosse|bon|bonne|beau|bel|belle|vieux|vieil|vieille|nouveau|nouvel|nouvelle|long|longue|ancien|ancienne"
        "|(?:prem|dern)i(?:er|ère)|jeune|faux|fausse|nombreux|nombreuse|vaste|simple|propre|double|faible|large|célèbre"
        "|[a-z]+ième"
    )
    ADVERB = re.compile(".(?:[éiu]|[ae]m|(?:ll|us|iv|qu|bl|ir|èr|nt|al)e)ment$|^(?:bien|mal|mieux)$")
    SINGULAR_ARTICLES = "le un une du au sa son cette la l'"
    PLURAL_ARTICLES = "les des aux ses ces leurs"
    PREPOSITIONS = "de d' en par à sans avec comme ce cet leur chaque mon ma plusieurs deux trois"
    GENDERS = (
        ("", "e"),
        ("f", "ve"),
        ("x", "se"),
        ("er", "ère"),
        ("n", "nne"),
        ("l", "lle"),
        ("c", "che"),
        ("s", "sse"),
    )
    NOT_A_NOUN = re.compile(
        r"(?:\([^)]*\) ?)*(?:Qui|Relati[fv]e?|Se|S’|Dont|De|D’|En|À|Du|Sans|Rendre|Faire|Mettre)\b"
    )

    def defines_noun(self, definition: str) -> bool:
        first = normalise(definition.partition(" ")[0]).rstrip(",.")
        is_verb = first.endswith(("er", "ir")) and len(self.forms.get(first, ())) > 12
        return not is_verb and not self.NOT_A_NOUN.match(definition)

    def is_participle(self, form: str, lemma: str) -> bool:
        if lemma.endswith("er"):
            return form.rstrip("es").endswith("é")
        is_imperfect = form.endswith(("ait", "ais", "rai")) and not form.endswith(("fait", "trait"))
        return bool(self.PARTICIPLE.search(form)) and not is_imperfect

    def is_irregular_plural(self, word: str, listed: str) -> bool:
        return word.endswith("aux") and listed.endswith("ail")

    def has_two_genders(self, singular: str) -> bool:
        pairs = [
            pair
            for masculine, feminine in self.GENDERS
            for pair in ((masculine, feminine), (feminine, masculine))
        ]
        others = (singular.removesuffix(old) + new for old, new in pairs if singular.endswith(old))
        lemma = self.listed.get(singular, singular)
        return any(self.listed.get(other) == lemma and other not in self.verbs for other in others)
