"""The words and templates of one language's Wikipedia, from the languages folder."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).with_name("languages")


@dataclass(frozen=True)
class Conventions:
    """common.toml explains the fields."""

    namespaces: frozenset[str]
    templates: dict[str, str]
    disambiguation_templates: re.Pattern[str]
    disambiguation_text: re.Pattern[str]
    appendices: re.Pattern[str]
    copula: re.Pattern[str]
    article: re.Pattern[str]
    alias: re.Pattern[str]
    predicate: re.Pattern[str]
    plural: re.Pattern[str]
    abbreviation: re.Pattern[str]


@cache
def load_conventions(lang: str) -> Conventions:
    """A language without a file gets prose and no definitions."""
    common, own = _table("common"), _table(lang)
    return Conventions(
        namespaces=frozenset(common["namespaces"] + own.get("namespaces", [])),
        templates=common["templates"] | own.get("templates", {}),
        **{
            name: re.compile(pattern, re.IGNORECASE)
            for name, pattern in (common["patterns"] | own.get("patterns", {})).items()
        },
    )


def _table(name: str) -> dict[str, Any]:
    path = _FOLDER / f"{name}.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}
