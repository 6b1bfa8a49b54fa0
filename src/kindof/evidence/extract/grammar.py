"""Loads and compiles a language's grammar: the shared rules beside this file, and its pack's two files."""

import tomllib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from kindof.corpus.passage import Passage
from kindof.errors import KindofError
from kindof.evidence.extract.compiler import compile_program
from kindof.evidence.extract.expressions import (
    EDGE,
    LEFTWARDS,
    RIGHTWARDS,
    UNNAMED,
    Capture,
    Expression,
    Look,
    Series,
    Token,
    by_symbol,
    choice,
)
from kindof.evidence.extract.machine import Program, Symbols
from kindof.evidence.extract.notation import Notation
from kindof.evidence.extract.templates import Templates, compile_templates
from kindof.evidence.findings import Relation
from kindof.language import Language
from kindof.language.datafiles import read_text

_SHARED = Path(__file__).parent / "rules"
_PACK_FILES = ("syntax.toml", "patterns.toml")


class _Pattern(msgspec.Struct):
    relation: str
    match: str


class _Source(msgspec.Struct):
    """The files, merged."""

    words: dict[str, str]
    rules: dict[str, str]
    terms: list[str]
    pattern: list[_Pattern]
    endings: list[str]
    implied: dict[str, str]


@dataclass(frozen=True)
class Grammar:
    symbols: dict[str, int]
    terms: Templates
    patterns: Program
    entry: Program
    entry_word: Program
    subentry: Program
    opening: Program
    predicate: Program
    ending: Program
    implied: dict[str, str]
    """The genus that a capture stands for, by its label."""

    def symbols_of(self, passage: Passage) -> Symbols:
        places, symbols = passage.words.find(self.symbols), np.full(len(passage.words) + 1, UNNAMED, np.int16)
        symbols[places] = list(
            self.symbols.values()
        )  # Those that the passage lacks go to a spare last place.
        return symbols[:-1]


@cache
def load_grammar(language: Language) -> Grammar | None:
    """None for a language whose pack has no grammar."""
    folder = language.folder
    if folder is None or not all((folder / name).is_file() for name in _PACK_FILES):
        return None
    order = "head_first.toml" if language.head_first else "head_last.toml"
    data = _read([_SHARED / "common.toml", _SHARED / order, *(folder / name for name in _PACK_FILES)])
    try:
        return _compile(msgspec.convert(data, _Source), language)
    except (msgspec.ValidationError, KindofError) as error:
        raise KindofError.at(folder, None, f"faulty {' or '.join(_PACK_FILES)}: {error}") from None


def _read(paths: list[Path]) -> dict[str, Any]:
    """Later files add to the tables of earlier ones, and replace their rules and lists."""
    data: dict[str, Any] = {}
    for path in paths:
        try:
            settings = tomllib.loads(read_text(path))
        except tomllib.TOMLDecodeError as error:
            raise KindofError.at(path, None, str(error)) from None
        for name, value in settings.items():
            data[name] = data.get(name, {}) | value if isinstance(value, dict) else value
    return data


def _compile(source: _Source, language: Language) -> Grammar:
    lists = {name: " | ".join(words.split()) for name, words in source.words.items()}
    patterns = [(pattern.relation, pattern.match) for pattern in source.pattern]
    for relation, _ in patterns:
        if relation not in Relation.__members__:
            raise KindofError(f"{relation} is no relation")
    others = [*source.terms, *source.endings, *(text for _, text in patterns)]
    notation = Notation(source.rules | lists, others, lambda word: language.key(word).split())
    return Grammar(
        notation.symbols,
        compile_templates([notation.parse(text) for text in source.terms], notation.size),
        _triggered(notation, patterns),
        _anchored(notation, "<entry>"),
        _anchored(notation, "<entry_word>"),
        _anchored(notation, "<subentry>"),
        _anchored(notation, "<opening>"),
        _anchored(notation, "<predicate>"),
        _triggered(notation, [("ending", text) for text in source.endings]),
        {label: language.key(word) for label, word in source.implied.items()},
    )


def _anchored(notation: Notation, rule: str) -> Program:
    return compile_program({EDGE: notation.parse(rule)}, notation.size)


def _triggered(notation: Notation, patterns: list[tuple[str, str]]) -> Program:
    """A pattern is tried only where its word marked @ stands: first to the right, then to the left."""
    by_trigger: dict[int, list[Expression]] = defaultdict(list)
    for label, text in patterns:
        left, _, right = text.partition("@")
        match notation.parse(f"{right} ()"):
            case Series((Token(members) as trigger, *rest)):
                ahead = Look(Series(tuple(rest)), RIGHTWARDS, True)
                behind = Look(Series((notation.parse(left), trigger)), LEFTWARDS, True)
                pattern = Capture(Series((ahead, behind)), label)
                for symbol in np.flatnonzero(by_symbol(members, notation.size)).tolist():
                    by_trigger[symbol].append(pattern)
            case _:
                raise KindofError(f'the pattern "{" ".join(text.split())}" needs an @ before a single word')
    return compile_program({symbol: choice(tried) for symbol, tried in by_trigger.items()}, notation.size)
