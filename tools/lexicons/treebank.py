"""CoNLL-U sentences cut into kindof's tokens, and the word-independent transitions fitted on them."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from xopen import xopen

from kindof.language import TOKEN, Language
from kindof.language.readings import parse_readings
from kindof.language.spelling import normalise
from kindof.language.tagger import EDGE


@dataclass(frozen=True)
class Word:
    form: str
    lemma: str
    tag: str
    features: str
    before_noun: bool
    exact: bool
    """Whether the treebank has just this token, and not part of it or more."""


def read_treebank(folder: Path, code: str) -> list[list[Word]]:
    sentences = []
    for path in sorted(folder.glob(f"{code}_*.conllu*")):
        with xopen(path, encoding="utf-8") as file:
            sentences += [list(_retokenised(block)) for block in file.read().strip().split("\n\n")]
    return sentences


def _retokenised(block: str) -> Iterator[Word]:
    text, covering, skip_to = "", [], 0
    rows = [line.split("\t") for line in block.splitlines() if not line.startswith("#")]
    for at, row in enumerate(rows):
        first, _, last = row[0].partition("-")
        if "." in first or int(first) <= skip_to:
            continue
        skip_to = int(last or 0)
        surface = row[1] + ("" if "SpaceAfter=No" in row[9] else " ")
        text += surface
        covering += [rows[at + 1] if last else row] * len(surface)
    for token in TOKEN.finditer(text):
        number, form, lemma, tag, _, features, head, relation, *_ = covering[token.end() - 1]
        before_noun = relation == "amod" and int(number) < int(head)
        yield Word(token[0], lemma, tag, features, before_noun, exact=form == token[0])


def state_of(word: Word, language: Language) -> str:
    """The pack's name for what the treebank says a word is."""
    if readings := language.grammar.words.get(normalise(word.form)):
        states = list(parse_readings(readings))
        if word.tag == "PRON" and "PronType=Dem" in word.features:
            states.reverse()
        return next((state for state in states if state.partition(".")[0] == word.tag), states[0])
    features = set(word.features.split("|"))
    plural = ".plural" if "Number=Plur" in features else ""
    if word.tag == "NOUN":
        return "NOUN" + plural
    if not language.head_first:
        plural = ""
    if word.tag == "ADJ":
        return "ADJ.before" if word.before_noun else "ADJ" + plural
    if word.tag == "VERB" and word.before_noun and not language.head_first:
        return "PARTICIPLE.before"
    if word.tag not in ("VERB", "AUX"):
        return {"SYM": "PUNCT", "INTJ": "ADV", "X": "PROPN"}.get(word.tag, word.tag)
    if "VerbForm=Ger" in features or {"VerbForm=Part", "Tense=Pres"} <= features:
        return "VERB.inf" if language.code == "es" else "PARTICIPLE.ing"
    if "VerbForm=Part" in features:
        return "PARTICIPLE" + plural
    if language.head_first:
        return "VERB.inf" if "VerbForm=Inf" in features else "VERB"
    return "VERB.past" if "Tense=Past" in features else "VERB.s" if word.form.endswith("s") else "VERB"


def fit_transitions(sentences: list[list[Word]], language: Language) -> dict[str, dict[str, float]]:
    """Minus the pointwise mutual information of each pair of states, in bits."""
    pairs: Counter[tuple[str, str]] = Counter()
    for sentence in sentences:
        pairs.update(pairwise([EDGE, *(state_of(word, language) for word in sentence), EDGE]))
    singles: Counter[str] = Counter()
    for (state, _), count in pairs.items():
        singles[state] += count
    total, states = singles.total(), sorted(singles)

    def cost(one: str, other: str) -> float:
        expected = singles[one] * singles[other] / total
        prior = min(1.0, expected)  # so that an unseen pair costs at least one bit, and never infinitely many
        return round(math.log2((expected + prior) / (pairs[one, other] + prior)), 1)

    costs = {one: {other: cost(one, other) for other in states} for one in states}
    # Treebanks have few definitions, which open with a noun phrase, and few headwords, which end with one.
    for state in states:
        if state.startswith("NOUN"):
            costs[EDGE][state] = min(costs[EDGE][state], -1.0)
        elif state.startswith(("VERB", "PARTICIPLE")):
            costs[EDGE][state] = max(costs[EDGE][state], 0.0 if state.endswith("before") else 1.5)
            costs[state][EDGE] = max(costs[state][EDGE], 4.0)
        follows = language.head_first and state.removesuffix(".plural") in ("ADJ", "PARTICIPLE")
        if state.startswith("NOUN") or follows:
            costs[state][EDGE] = 0.0
    return costs
