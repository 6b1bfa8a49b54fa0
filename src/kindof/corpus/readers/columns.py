"""Which columns of a vertical file hold the word, the tag and the lemma, and in which tagset."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from kindof.corpus.readers.options import ReadOptions
from kindof.corpus.readers.source import Source
from kindof.corpus.readers.tagged import TAGSETS, Tagset, load_tagset
from kindof.errors import KindofError

_SYNONYMS = {"form": "word", "pos": "tag", "lempos": "lemma"}
_LEMPOS = re.compile(r".+-[a-z]")
_ENOUGH_TAGS = 0.8


@dataclass(frozen=True)
class Layout:
    word: int
    tag: int | None
    lemma: int | None
    lempos: bool  # Lemmas end in a part of speech: cheese-n.
    tagset: Tagset


def find_layout(source: Source, rows: list[list[str]], options: ReadOptions) -> Layout:
    """From the options where they say, else from `rows`, the first tokens of the file."""
    width = sorted(map(len, rows))[len(rows) // 2]
    columns = list(zip(*(row[:width] for row in rows if len(row) >= width), strict=True))[:64]
    if options.columns:
        word, tag, lemma = _named(options.columns)
        if max(word, tag or 0, lemma or 0) >= len(columns):
            raise source.error(f"has {width} tab-separated columns, fewer than --columns names")
        if tag is None:
            return Layout(word, None, None, False, load_tagset("ud"))
        tag, tagset = _tags(source, columns, [tag], options.tagset)
    elif width == 1:
        return Layout(0, None, None, False, load_tagset("ud"))
    else:
        word = 0
        tag, tagset = _tags(source, columns, range(1, len(columns)), options.tagset)
        lemma = _lemmas(columns)
    lempos = lemma is not None and _share(map(_LEMPOS.fullmatch, columns[lemma])) > 0.6
    return Layout(word, tag, lemma, lempos, tagset)


def _named(columns: str) -> tuple[int, int | None, int | None]:
    names = [_SYNONYMS.get(name.strip(), name.strip()) for name in columns.lower().split(",")]
    if "word" not in names:
        raise KindofError(f"--columns lists the columns in order, as in word,tag,lemma; got '{columns}'")
    tag, lemma = (names.index(name) if name in names else None for name in ("tag", "lemma"))
    return names.index("word"), tag, lemma


def _tags(
    source: Source, columns: Sequence[Sequence[str]], among: Iterable[int], name: str | None
) -> tuple[int, Tagset]:
    """The column and tagset that fit best; among near equals, the earlier tagset."""
    tagsets = [(tagset, cache(tagset.tag)) for tagset in map(load_tagset, [name] if name else TAGSETS)]
    numbers = list(among)
    fits = [
        (_share(tag_of(code) is not None for code in columns[number]), number, tagset)
        for tagset, tag_of in tagsets
        for number in numbers
    ]
    best = max(share for share, _, _ in fits)
    if best < (0.3 if name else _ENOUGH_TAGS):
        raise source.error(
            f"found no column of tags in {name or ', '.join(TAGSETS)}; "
            "give --tagset, or --columns word to read the words alone"
        )
    return next((number, tagset) for share, number, tagset in fits if share > best - 0.02)


def _lemmas(columns: Sequence[Sequence[str]]) -> int | None:
    """The first column whose values often begin like the words; a mere copy of them comes last."""
    words = [word.lower() for word in columns[0]]
    alike = [
        number
        for number, values in enumerate(columns[1:], 1)
        if _share(value.lower()[:1] == word[:1] for word, value in zip(words, values, strict=True)) > 0.4
    ]
    return min(alike, key=lambda number: [value.lower() for value in columns[number]] == words, default=None)


def _share(tests: Iterable[object]) -> float:
    results = [bool(test) for test in tests]
    return sum(results) / len(results)
