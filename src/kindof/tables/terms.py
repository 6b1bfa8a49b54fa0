"""Reading a list of terms, from a plain file or from a column of a table."""

import re
from collections.abc import Sequence
from itertools import takewhile, zip_longest
from pathlib import Path

from kindof.files import StrPath
from kindof.tables import delimited
from kindof.tables.read import open_sheet
from kindof.tables.sheet import HEAD_ROWS, Header, filled, is_title, is_workbook, positions
from kindof.tables.text import Decoded, decode, extension, read_bytes

_TERM = ("terms", "término", "términos", "terme", "termes", "hyponym", "hipónimo", "hyponyme")
# These are nouns that a plain list may well begin with: they head a column only beside other columns.
_WORD = ("word", "palabra", "mot", "noun", "lemma", "lema", "lemme", "label", "name", "nombre", "nom")
_NAME_OF = re.compile(r"\w+[ _]name|(nombre del?|nom d[eu]) \w+", re.IGNORECASE)
_CODE = re.compile(r"(?=(\D*\d){3})[A-Z\d_:./-]+")  # D001 or J01CA04, but not B12 or TP53.
_CHEMICAL_COMMA = re.compile(r"(?<![^\W\d])([\dNOS]['′]*),(?=[\dNOS]\d*['′]*[-,])")


def read_terms(path: StrPath) -> list[str]:
    """Every term as spelled, repeats included: the column headed `term`, or else the first of words."""
    path = Path(path)
    data = read_bytes(path)
    if is_workbook(data):
        rows = open_sheet(data, path, {"term": _TERM}).rows
    else:
        source = decode(data, path)
        separator = _term_separator(source)
        if separator not in source.text and '"' not in source.text and extension(path) != ".csv":
            lines = source.bare_lines()  # The usual case, at a third of the cost.
            start, _ = _term_column([[line] for line in lines[:HEAD_ROWS]])
            return list(filter(str.strip, lines[start:]))
        rows = delimited.parse(source, {}, separator).rows
    start, column = _term_column(rows[:HEAD_ROWS])
    return [row[column] for row in rows[start:] if column < len(row) and row[column].strip()]


def _term_header(rows: Sequence[Sequence[str]]) -> Header | None:
    for index, row in enumerate(rows):
        several = len(filled(row)) > 1
        found = positions(row, {"term": _TERM + _WORD if several else _TERM})
        named = [column for column, text in enumerate(row) if _NAME_OF.fullmatch(text.strip())]
        if several and named and not found:
            found = {"term": named[0]}
        above = [" ".join(filled(title)) for title in rows[:index]]
        if (
            found
            and not any(map(str.isdigit, filled(row)))
            and (several or not any(above) or _is_caption(above))
        ):
            return Header(index, found)
        if not is_title(row):
            break
    return None


def _is_caption(lines: list[str]) -> bool:
    """In one column only its looks tell a title from a term: a few phrases, set off or capitalised."""
    phrases = list(filter(None, lines))
    set_off = not lines[-1] or not any(phrase[0].islower() for phrase in phrases)
    return set_off and len(phrases) <= 4 and all(" " in phrase for phrase in phrases)


def _term_column(rows: Sequence[Sequence[str]]) -> tuple[int, int]:
    """The first row of terms, and their column."""
    if header := _term_header(rows):
        return header.row + 1, header.positions["term"]
    columns = list(zip_longest(*rows, fillvalue=""))
    for index, column in enumerate(columns):
        if 2 * sum(map(_is_worded, column)) > len(filled(column)):
            # Words above a column of codes or numbers are its title and heading.
            headings = takewhile(lambda text: _is_worded(text) or not text.strip(), columns[0])
            ends = [line for line, text in enumerate(headings, 1) if text.strip()]
            return max(ends, default=0) if index else 0, index
    return 0, 0


def _is_worded(text: str) -> bool:
    return any(map(str.isalpha, text)) and not _CODE.fullmatch(text.strip())


def _term_separator(source: Decoded) -> str:
    """Commas and semicolons belong to the terms, unless a header or the shape of a CSV file says not."""
    tabbed = "\t" in source.text[:10_000]
    unchemical = source._replace(text=_CHEMICAL_COMMA.sub(r"\1", source.text[:100_000]))
    for separator in ";,|":
        rows = delimited.head(unchemical, separator)
        header = _term_header(rows)
        if header and len(rows[header.row]) > 1:
            return separator
        widths = {len(row) for row in rows if row}
        prose = f"{separator} " in unchemical.text  # "cheese, blue"
        if extension(source.path) == ".csv" and len(widths) == 1 and widths != {1} and not (prose or tabbed):
            return separator
    return "\t"
