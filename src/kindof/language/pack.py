"""A language is a folder of data. Each of its files is read when first needed."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kindof.errors import KindofError
from kindof.files import StrPath
from kindof.language import terms
from kindof.language.core import Concept, SuffixRule, read_core, read_suffix_rules
from kindof.language.datafiles import PACKS
from kindof.language.grammar import read_grammar
from kindof.language.heads import heads
from kindof.language.lexicon import Analysis, Lexicon
from kindof.language.spelling import fold, normalise
from kindof.language.tagger import Tagger, build_tagger, read_transitions
from kindof.language.tokens import TOKEN

BUILT_IN = ("en", "es", "fr")
LEAST_FUNCTION_SHARE = 0.3
"""Text has 33% to 50% of its own language's function words, and Spanish up to 27% of French ones."""

_CODE = re.compile(r"([a-z]{2,3})(?:[-_](?:[a-z]{2}|\d{3}|latn|cyrl|han[st]))*", re.IGNORECASE)
_ALIASES = {
    **dict.fromkeys(["eng", "english"], "en"),
    **dict.fromkeys(["spa", "spanish", "espanol"], "es"),
    **dict.fromkeys(["fra", "fre", "french", "francais"], "fr"),
}


class Language:
    fold = staticmethod(fold)

    def __init__(self, code: str, folder: Path | None) -> None:
        self.folder = folder
        self.grammar = read_grammar(self._file("language.toml"))
        self.code = self.grammar.code.lower() or code
        self.head_first = self.grammar.head_first

    def __repr__(self) -> str:
        return f"Language({self.code!r})"

    def __reduce__(self) -> tuple[object, tuple[StrPath]]:
        """Another process loads its own copy."""
        return load_language, (self.folder or self.code,)

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.grammar, filter(None, map(self._file, ("lexicon.tsv.gz", "lexicon.tsv"))))

    @cached_property
    def tagger(self) -> Tagger:
        transitions = read_transitions(self._file("transitions.tsv"))
        return build_tagger(
            self.lexicon.classes, transitions, self.grammar.capitalised_nouns or not self.folder
        )

    @cached_property
    def core(self) -> tuple[Concept, ...]:
        return read_core(self._file("core.tsv"))

    @cached_property
    def suffix_rules(self) -> tuple[SuffixRule, ...]:
        return read_suffix_rules(self._file("suffixes.tsv"), self.core)

    def analyse(self, forms: Sequence[str]) -> Analysis:
        """Look at each form alone, so give each distinct token once."""
        return self.lexicon.analyse(forms)

    def tag(
        self, forms: NDArray[np.int32], sentences: NDArray[np.int32], analysis: Analysis
    ) -> NDArray[np.uint8]:
        """A `Tag` for each token. `forms` points into `analysis`; `sentences` is as in `Passage`."""
        from kindof.language.viterbi import best_tags

        model = self.tagger
        tables = model.counts, model.states, model.costs, model.transitions, model.tags
        return best_tags(forms, sentences, analysis.classes, analysis.shapes, *tables)

    def key(self, term: str) -> str:
        """The lemmas that the term's words would have in a corpus, joined by spaces."""
        if term.isascii() and term.isalpha() and term.islower():
            return self.lexicon.look_up(term)[0]
        return self._lemmatised(terms.tidy(term))

    def keys(self, labels: Iterable[str]) -> list[str]:
        return list(map(self.key, labels))

    def variants(self, key: str) -> list[str]:
        """Other keys to try, in order, when this one is unknown."""
        if not key.strip() or len(key) > terms.LONGEST_KEY:
            return []
        rules = self.grammar, self.lexicon
        respelt = map(self._lemmatised, chain(terms.rearranged(key, *rules), terms.respelt(key, *rules)))
        found = dict.fromkeys(chain(respelt, terms.other_numbers(key, *rules)))
        return [other for other in found if other and other != key]

    def heads(self, key: str) -> list[str]:
        """Ever shorter phrases that keep the head, longest first."""
        return heads(key, self.grammar, self.lexicon) if len(key) <= terms.LONGEST_KEY else []

    def label(self, key: str) -> str:
        """A key as people write it: cours de eau becomes cours d'eau."""
        if " " not in key:
            return key
        for pattern, replacement in self.grammar.display.items():
            key = pattern.sub(replacement, key)
        return terms.close_up(key)

    def is_stop(self, word: str) -> bool:
        return normalise(word) in self.grammar.words

    def function_share(self, counts: Mapping[str, int]) -> float:
        """The share of function words among the counted lower-case forms."""
        total = sum(counts.values())
        return (
            sum(counts.get(word, 0) for word in self.grammar.words if word[0].isalpha()) / total
            if total
            else 0.0
        )

    def _lemmatised(self, text: str) -> str:
        return " ".join([self.lexicon.analyse_form(form)[0] for form in TOKEN.findall(text)])

    def _file(self, name: str) -> Path | None:
        return self.folder / name if self.folder else None


def load_language(name: StrPath) -> Language:
    """A built-in pack, the pack in a folder or, for any other code, a language with no data."""
    text, folder = os.fspath(name), Path(name)
    match = _CODE.fullmatch(_ALIASES.get(fold(text.strip()), text.strip())) if isinstance(name, str) else None
    code = match[1].lower() if match else ""
    if code in BUILT_IN:
        return _load(code, PACKS / code)
    if code and not (folder / "language.toml").is_file():
        return _load(code, None)
    if not text or not folder.is_dir():
        raise KindofError(f"unknown language {text!r}: give a code such as en, es or fr, or a pack's folder")
    return _load(folder.resolve().name, folder.resolve())


_load = cache(Language)


def guess_language(counts: Mapping[str, int]) -> str | None:
    """The built-in language whose function words fill the text, given the counts of its lower-case forms."""
    share, code = max((load_language(code).function_share(counts), code) for code in BUILT_IN)
    return code if share >= LEAST_FUNCTION_SHARE else None
