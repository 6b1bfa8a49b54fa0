"""Headings and cells of gold files, reports and raters' sheets, in English, Spanish and French."""

import re
from math import isfinite, nan

from kindof.errors import KindofError
from kindof.files import StrPath
from kindof.tables import Row, clean
from kindof.tables.sheet import heading
from kindof.taxonomy.formats.layout import COLUMNS

TABLES = (".tsv", ".csv", ".xlsx", ".txt")
LINK = {
    "hyponym": (*COLUMNS["hyponym"], "terms", "términos", "termes"),
    "hypernym": tuple(name for name in COLUMNS["hypernym"] if name != "is a"),
}
TRUTH = (
    *("is a", "correct", "correcto", "correcta", "correcte", "true", "verdadero", "vrai", "es un", "est un"),
    *("valid", "válido", "valide", "ok", "right", "truth", "gold", "label", "etiqueta", "étiquette"),
    *("judgement", "judgment", "juicio", "jugement", "answer", "respuesta", "réponse", "value", "valor"),
    *("valeur", "verdict", "veredicto"),
)
CERTAINTY = ("certeza", "certitude")

_YES = ("yes", "y", "true", "t", "ok", "correct", "right", "sí", "s", "verdadero", "v", "oui", "o", "vrai")
_NO = ("no", "n", "false", "f", "wrong", "incorrect", "falso", "incorrecto", "non", "faux")
ANSWERS = {
    **dict.fromkeys(map(heading, (*_YES, "correcto", "keep")), True),
    **dict.fromkeys(map(heading, (*_NO, "drop")), False),
}
_CERTAINTIES = {
    **dict.fromkeys(("high", "alta", "haute", "elevee"), "high"),
    **dict.fromkeys(("low", "baja", "basse", "faible"), "low"),
}
_BIT = re.compile(r"([01])(?:[.,]0+)?")


def text(row: Row, column: str) -> str:
    return clean(row.cells.get(column, ""))


def needed(path: StrPath, row: Row, column: str) -> str:
    if not (found := text(row, column)):
        raise KindofError.at(path, row.line, f"the row has no {column}")
    return found


def several(row: Row, column: str) -> list[str]:
    """The names in a cell, with bars, semicolons or line breaks between."""
    return list(filter(None, map(clean, re.split("[|;\n]", row.cells.get(column, "")))))


def yes_or_no(path: StrPath, row: Row, column: str) -> bool:
    word = text(row, column)
    if bit := _BIT.fullmatch(word):
        return bit[1] == "1"
    if heading(word) not in ANSWERS:
        raise KindofError.at(path, row.line, f"{word!r} is no answer in {column!r}; write yes or no, 1 or 0")
    return ANSWERS[heading(word)]


def certainty(path: StrPath, row: Row) -> str:
    word = text(row, "certainty")
    if word and heading(word) not in _CERTAINTIES:
        raise KindofError.at(path, row.line, f"{word!r} is no certainty; write high or low")
    return _CERTAINTIES.get(heading(word), "")


def number(path: StrPath, row: Row, column: str) -> float:
    """With a decimal point or comma, or a per cent sign. NaN where the cell is empty."""
    if not (spelled := text(row, column)):
        return nan
    try:
        value = float(spelled.removesuffix("%").replace(",", ".").replace("−", "-"))
    except ValueError:
        value = nan
    if not isfinite(value):
        raise KindofError.at(path, row.line, f"the {column} {spelled!r} is not a number")
    return value / 100 if spelled.endswith("%") else value
