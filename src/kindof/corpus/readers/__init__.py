"""Corpus and dictionary files, whatever their format, as streams of chunks."""

from kindof.corpus.readers.folders import list_files
from kindof.corpus.readers.options import ReadOptions
from kindof.corpus.readers.registry import CORPUS_FORMATS, DICTIONARY_FORMATS, read_corpus, read_dictionary

__all__ = [
    "CORPUS_FORMATS",
    "DICTIONARY_FORMATS",
    "ReadOptions",
    "list_files",
    "read_corpus",
    "read_dictionary",
]
