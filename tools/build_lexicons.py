"""Rebuild the built-in packs' lexicon.tsv.gz and transitions.tsv.

    python tools/build_lexicons.py en --corpora DIR --dictionaries DIR --treebanks DIR

The first two folders have a subfolder for each language. Needs the `fit` extra.
"""

import argparse
import gzip
import math
from collections import defaultdict
from itertools import chain, takewhile
from pathlib import Path

from lexicons.english import English
from lexicons.paradigms import NAME, Paradigms, Weights
from lexicons.propensities import estimate
from lexicons.romance import French, Spanish
from lexicons.sample import Sample, read_definitions, read_paragraphs
from lexicons.treebank import fit_transitions, read_treebank

from kindof.language import load_language
from kindof.language.datafiles import PACKS
from kindof.language.tagger import MOST_READINGS

PARADIGMS = {"en": English, "es": Spanish, "fr": French}
EXCLUDED = "gcide"  # under the GPL
LEAST_COUNT = 3
LEAST_NAME_COUNT = 25
COSTS = (0, 1, 2, 4, 6)
"""Few distinct costs make few classes, and so a small file."""


def readings(shares: Weights, is_noun: bool) -> str:
    """The likeliest states. A dictionary's noun keeps that reading, however rare."""
    top = max(shares.values())
    costs = {state: math.log2(top / share) for state, share in shares.items()}
    kept = [state for state, cost in costs.items() if cost < 7 or (is_noun and state.startswith("NOUN"))]
    kept = sorted(kept, key=costs.__getitem__)[:MOST_READINGS]
    rounded = sorted((min(COSTS, key=lambda cost: abs(cost - costs[state])), state) for state in kept)
    return " ".join(f"{state}:{cost}" if cost else state for cost, state in rounded)


def edit(word: str, lemma: str) -> str:
    shared = sum(takewhile(bool, map(str.__eq__, word, lemma)))
    if word == lemma or not shared or not (word[shared:] + lemma[shared:]).isalpha():
        return "" if word == lemma else lemma
    return f"-{word[shared:]}+{lemma[shared:]}".removesuffix("+")


def is_worth_listing(word: str, paradigms: Paradigms) -> bool:
    """Frequent words are, and rare ones that the pack's rules would get wrong."""
    if not word.replace("-", "").isalpha():
        return False
    count, guess = paradigms.sample.counts[word], paradigms.rules.look_up(word)[0]
    if word in paradigms.nouns:
        misread = guess != word or not paradigms.rules.states(word)[0].startswith("NOUN")
        return count > 0 or ("-" not in word and (misread or word in paradigms.listed))
    if "-" in word:
        return False
    if paradigms.name_share(word) > NAME:
        return count >= (LEAST_NAME_COUNT if guess == paradigms.singular(word) else LEAST_COUNT)
    return count >= (1 if word in paradigms.listed else LEAST_COUNT)


def build(code: str, corpora: Path, dictionaries: Path, treebanks: Path) -> None:
    language = load_language(code)
    transitions = fit_transitions(read_treebank(treebanks, code), language)
    definitions = read_definitions(
        p for p in sorted((dictionaries / code).iterdir()) if EXCLUDED not in p.name
    )
    sample = Sample(chain(read_paragraphs(sorted((corpora / code).iterdir())), *definitions.values()))
    paradigms = PARADIGMS[code](language, definitions, sample)

    def prior(word: str) -> Weights:
        is_open = (word.isalpha() or word in paradigms.nouns) and word not in language.grammar.words
        return paradigms.weights(word) if is_open else paradigms.guessed(word or "-")

    shares = dict(zip(sample.ids, estimate(list(map(prior, sample.ids)), sample, transitions), strict=True))
    groups = defaultdict(list)
    for word in sorted({*shares, *paradigms.nouns} - {*language.grammar.words}):
        if not is_worth_listing(word, paradigms):
            continue
        meant = paradigms.accented(word)
        found = shares.get(meant) or paradigms.weights(meant)
        lemma = paradigms.lemma(meant, found)
        if (name := paradigms.name_share(word)) > NAME:
            found = {state: share * max(1 - name, 0.1) for state, share in found.items()} | {"PROPN": name}
        groups[readings(found, lemma in paradigms.nouns), edit(word, lemma)].append(word)

    rows = [f"{' '.join(words)}\t{lemma}\t{tags}\n" for (tags, lemma), words in sorted(groups.items())]
    packed = gzip.compress("".join(rows).encode(), mtime=0)
    (PACKS / code / "lexicon.tsv.gz").write_bytes(packed)
    lines = [
        f"{one}\t{' '.join(f'{other}:{cost:g}' for other, cost in row.items())}\n"
        for one, row in transitions.items()
    ]
    (PACKS / code / "transitions.tsv").write_text("".join(lines), encoding="utf-8")
    print(f"{code}: {sum(map(len, groups.values())):,} forms in {len(rows):,} rows, {len(packed):,} bytes")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("code", choices=PARADIGMS)
    for folder in ("corpora", "dictionaries", "treebanks"):
        parser.add_argument(f"--{folder}", type=Path, required=True)
    build(**vars(parser.parse_args()))
