"""Loads and compiles a language's grammar: the shared rules beside this file, and its pack's two files."""

import tomllib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import Any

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
from kindof.evidence.extract.machine import Ints, Program
from kindof.evidence.extract.notation import Notation
from kindof.evidence.extract.templates import Templates, compile_templates
from kindof.language import Language

_SHARED = Path(__file__).parent / "rules"
_PACK_FILES = ("syntax.toml", "patterns.toml")


@dataclass(frozen=True)
class Grammar:
    symbols: dict[str, int]
    terms: Templates
    patterns: Program
    entry: Program
    subentry: Program
    opening: Program
    predicate: Program
    ending: Program
    implied: dict[str, str]
    """The genus that a capture stands for, by its label."""

    def symbols_of(self, passage: Passage) -> Ints:
        symbols = map(self.symbols.get, passage.words, repeat(UNNAMED))
        return np.fromiter(symbols, np.int32, len(passage.words))


@cache
def load_grammar(language: Language) -> Grammar | None:
    """None for a language whose pack has no grammar."""
    if language.folder is None or not all((language.folder / name).is_file() for name in _PACK_FILES):
        return None
    data = read_grammar(language, language.folder)
    words = {name: " | ".join(text.split()) for name, text in data["words"].items()}
    patterns = [(pattern["relation"], pattern["match"]) for pattern in data["pattern"]]
    endings = [("ending", text) for text in data["endings"]]
    others = [*data["terms"], *(text for _, text in patterns + endings)]
    notation = Notation(data["rules"] | words, others, lambda word: language.key(word).split())
    return Grammar(
        notation.symbols,
        compile_templates([notation.parse(text) for text in data["terms"]], notation.size),
        _triggered(notation, patterns),
        _anchored(notation, "<entry>"),
        _anchored(notation, "<subentry>"),
        _anchored(notation, "<opening>"),
        _anchored(notation, "<predicate>"),
        _triggered(notation, endings),
        {label: language.key(word) for label, word in data["implied"].items()},
    )


def read_grammar(language: Language, folder: Path) -> dict[str, Any]:
    """Later files add to the tables of earlier ones, and replace their rules and lists."""
    order = "head_first.toml" if language.head_first else "head_last.toml"
    data: dict[str, Any] = {}
    for path in _SHARED / "common.toml", _SHARED / order, *(folder / name for name in _PACK_FILES):
        for name, value in tomllib.loads(path.read_text("utf-8")).items():
            data[name] = data.get(name, {}) | value if isinstance(value, dict) else value
    return data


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
                raise KindofError(f'The pattern "{text}" needs an @ before a single word.')
    return compile_program({symbol: choice(tried) for symbol, tried in by_trigger.items()}, notation.size)
