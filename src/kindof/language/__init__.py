"""Words: tokens, lemmas, parts of speech and heads, driven by a folder of data for each language."""

from kindof.language.core import Concept, SuffixRule
from kindof.language.lexicon import Analysis
from kindof.language.pack import BUILT_IN, Language, guess_language, load_language
from kindof.language.tags import CAPITALISED, INFLECTED, Tag
from kindof.language.tokens import TOKEN

__all__ = [
    "BUILT_IN",
    "CAPITALISED",
    "INFLECTED",
    "TOKEN",
    "Analysis",
    "Concept",
    "Language",
    "SuffixRule",
    "Tag",
    "guess_language",
    "load_language",
]
