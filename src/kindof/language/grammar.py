"""A pack's `language.toml`: function words, plural rules and endings. It is small and quick to load."""

import re
import tomllib
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from kindof.errors import KindofError
from kindof.language.datafiles import read_text
from kindof.language.readings import parse_readings
from kindof.language.spelling import normalise


@dataclass(frozen=True)
class Grammar:
    code: str = ""
    head_first: bool = False
    capitalised_nouns: bool = False
    articles: list[str] = field(default_factory=list)
    designators: list[str] = field(default_factory=list)
    """Words that introduce a number or letter after the head: diabetes type 2."""
    invariable: list[str] = field(default_factory=list)
    """Nouns that only look like plurals."""
    words: dict[str, str] = field(default_factory=dict)
    """The readings of each function word."""
    lemmas: dict[str, str] = field(default_factory=dict)
    """The lemma of each irregular form."""
    singulars: dict[str, list[str]] = field(default_factory=dict)
    """What may replace each plural ending. The first serves when none gives a known word."""
    endings: dict[str, str] = field(default_factory=dict)
    """The readings of an unknown word, by its ending."""
    spellings: dict[str, list[str]] = field(default_factory=dict)
    """What may replace each group of letters in another spelling of the same word."""
    display: dict[re.Pattern[str], str] = field(default_factory=dict)
    """Replacements that turn a key back into a readable label."""


def read_grammar(path: Path | None) -> Grammar:
    try:
        settings = tomllib.loads(read_text(path))
        _check_types(settings)
        for readings in (*settings.get("words", {}), *settings.get("endings", {})):
            parse_readings(readings)
        for name in ("words", "lemmas", "endings"):
            settings[name] = _inverted(settings.get(name, {}))
        settings["lemmas"] = {form: normalise(lemma) for form, lemma in settings["lemmas"].items()}
        settings["display"] = {re.compile(old): new for old, new in settings.get("display", {}).items()}
        for old, new in settings["display"].items():
            old.sub(new, "")  # refuses a reference to a missing group now, and not at the first label
    except (ValueError, re.error, IndexError) as error:
        raise KindofError.at(path or "", None, str(error)) from error
    return Grammar(**settings)


def _check_types(settings: dict[str, Any]) -> None:
    names = [setting.name for setting in fields(Grammar)]
    for name, value in settings.items():
        if name not in names:
            raise ValueError(f"unknown setting {name!r}; the settings are {', '.join(names)}")
        expected = type(getattr(Grammar(), name))
        if not isinstance(value, expected):
            raise ValueError(f"{name} must be a {'table' if expected is dict else expected.__name__}")
        items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        if name in ("singulars", "spellings"):
            if not all(map(_is_strings, items)) or "" in settings[name]:
                raise ValueError(f"each line of [{name}] must give some letters a list of replacements")
        elif not all(isinstance(item, str) for item in items):
            raise ValueError(f"each value in {name} must be a string; quote a key that has a dot")


def _is_strings(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, str) for item in value)


def _inverted(table: dict[str, str]) -> dict[str, str]:
    return {word: heading for heading, words in table.items() for word in normalise(words).split()}
