"""Noun detection and noun lemmas against Universal Dependencies treebanks.

    python benchmarks/language.py FOLDER [LANGUAGE_OR_PACK ...]

FOLDER holds files such as en_ewt-ud-dev.conllu.gz. The built-in packs' transitions come from such files,
so they are fitted again here for each fold, on the other folds.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1] / "tools"))

from lexicons.treebank import Word, fit_transitions, read_treebank

from kindof.language import BUILT_IN, Language, Tag, load_language
from kindof.language.spelling import normalise
from kindof.language.tagger import build_tagger

FOLDS = 5


def predictions(language: Language, sentences: list[list[Word]]) -> Iterator[tuple[Word, str, int]]:
    """Each word with our lemma and tag."""
    for fold in range(FOLDS):
        start, end = len(sentences) * fold // FOLDS, len(sentences) * (fold + 1) // FOLDS
        if language.code in BUILT_IN:
            transitions = fit_transitions(sentences[:start] + sentences[end:], language)
            language.tagger = build_tagger(language.lexicon.classes, transitions, capitalised_nouns=False)
        words = [word for sentence in sentences[start:end] for word in sentence]
        limits = np.cumsum([0, *map(len, sentences[start:end])], dtype=np.int32)
        analysis = language.analyse([word.form for word in words])
        tags = language.tag(np.arange(len(words), dtype=np.int32), limits, analysis)
        yield from zip(words, analysis.lemmas, tags, strict=True)


def scores(gold: list[bool], found: list[bool]) -> str:
    right = sum(one and other for one, other in zip(gold, found, strict=True))
    precision, recall, f1 = right / sum(found), right / sum(gold), 2 * right / (sum(found) + sum(gold))
    return f"{100 * precision:.1f} / {100 * recall:.1f} / {100 * f1:.1f}"


def report(language: Language, folder: Path) -> str:
    rows = [row for row in predictions(language, read_treebank(folder, language.code)) if row[0].exact]
    if not rows:
        sys.exit(f"{folder} has no {language.code}_*.conllu file")
    lemmas = [lemma == normalise(word.lemma) for word, lemma, _ in rows if word.tag == "NOUN"]
    common = scores([row[0].tag == "NOUN" for row in rows], [row[2] == Tag.NOUN for row in rows])
    named = scores([row[0].tag in ("NOUN", "PROPN") for row in rows], [row[2] <= Tag.PROPN for row in rows])
    return f"| {language.code} | {len(lemmas):,} | {common} | {named} | {100 * np.mean(lemmas):.1f} |"


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    print("| Language | Nouns | Common nouns, P / R / F1 | With names, P / R / F1 | Noun lemmas |")
    print("|---|--:|--:|--:|--:|")
    for name in sys.argv[2:] or BUILT_IN:
        print(report(load_language(name), Path(sys.argv[1])))
