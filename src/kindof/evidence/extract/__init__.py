"""Terms, definitions and lexical patterns, found by a grammar that is data. See docs/extraction.md."""

from kindof.evidence.extract.hits import find_hits
from kindof.evidence.extract.phrases import noun_phrases
from kindof.evidence.extract.senses import find_senses

__all__ = ["find_hits", "find_senses", "noun_phrases"]
