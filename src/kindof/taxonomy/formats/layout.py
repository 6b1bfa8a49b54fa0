"""Which columns of a user's table hold the taxonomy."""

from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path
from statistics import mode

from kindof.errors import KindofError
from kindof.tables.delimited import Delimited
from kindof.tables.sheet import (
    HEAD_ROWS,
    Header,
    Sheet,
    cell,
    filled,
    heading,
    is_title,
    positions,
    refuse_doubled,
)
from kindof.tables.text import fold

# Headings in English, Spanish and French, best first. Case, accents and spaces do not count.
COLUMNS = {
    "hyponym": (
        *("hyponyms", "hipónimo", "hipónimos", "hyponyme", "hyponymes", "hypo"),
        *("child", "hijo", "enfant", "narrower", "narrower term", "término específico", "terme spécifique"),
        *("subclass", "subclase", "sous-classe", "subcategory", "subcategoría", "sous-catégorie"),
        *("term", "término", "terme", "concept", "concepto", "word", "palabra", "mot"),
        *("label", "etiqueta", "libellé", "name", "nombre", "nom", "category", "categoría", "catégorie"),
    ),
    "hypernym": (
        *("hypernyms", "hyperonym", "hiperónimo", "hiperónimos", "hyperonyme", "hyperonymes", "hyper"),
        *("parent", "padre", "broader", "broader term", "término genérico", "terme générique"),
        *("parent term", "parent name", "parent category", "categoría padre", "catégorie parente"),
        *("is a", "superclass", "superclase", "super-classe", "category", "categoría", "catégorie"),
    ),
    "hyponym_id": ("id hipónimo", "id hyponyme", "child id", "id", "category id", "code", "código"),
    "hypernym_id": ("id hiperónimo", "id hyperonyme", "parent id", "id padre", "id parent", "parent code"),
    "definition": ("definición", "gloss", "glosa", "glose"),
}
_UNMISTAKABLE = ("hyponym", "hypernym", "hyperonym", "hiponim", "hiperonim")


@dataclass(frozen=True)
class Layout:
    start: int
    """The first row of data."""
    header: list[str] | None = None
    hyponym: int = 0
    hypernym: int | None = 1
    hyponym_id: int | None = None
    hypernym_id: int | None = None
    definition: int | None = None
    serial: int | None = None
    """The column that numbers the rows of a file with no header, as in SemEval's."""


def find_layout(sheet: Sheet, path: Path) -> Layout:
    layout = _under_header(sheet, path) or _headerless(sheet, path)
    if isinstance(sheet, Delimited) and sheet.separator == ",":
        _refuse_bare_commas(sheet, layout, path)
    return layout


def _refuse_bare_commas(sheet: Sheet, layout: Layout, path: Path) -> None:
    """`1,2-dichloroethane,solvent` is not a link from `1`."""
    body = sheet.rows[layout.start :]
    width = len(layout.header) if layout.header else mode(len(row) for row in body if len(row) > 1)
    for row, line in zip(body, sheet.lines[layout.start :], strict=True):
        if len(row) > width and filled(row[width:]):
            problem = f"has {len(row)} cells, not {width}; put a term that has a comma in double quotes"
            raise KindofError.at(path, line, problem)


def _under_header(sheet: Sheet, path: Path) -> Layout | None:
    top = sheet.rows[:HEAD_ROWS]
    under_titles = True
    for index, row in enumerate(top):
        found = positions(row, COLUMNS)
        if "hyponym" in found and ("hypernym" in found or {"hyponym_id", "hypernym_id"} <= found.keys()):
            if under_titles:
                refuse_doubled(sheet, Header(index, found), path)
                return _headed(sheet, index, found)
            if _unmistakable(row) > 1:
                raise KindofError.at(path, sheet.lines[index], "this header has rows of data above it")
        elif under_titles and not is_title(row) and _unmistakable(row):
            problem = "the header needs a column named 'hyponym' and one named 'hypernym'"
            raise KindofError.at(path, sheet.lines[index], problem)
        under_titles &= is_title(row)
    return None


def _unmistakable(row: list[str]) -> int:
    return sum(heading(text).startswith(_UNMISTAKABLE) for text in row)


def _headed(sheet: Sheet, index: int, found: dict[str, int]) -> Layout:
    """Ids count only where both ends of a link have one: a lone `id` may just number the rows."""
    columns: dict[str, int | None] = {"hypernym": None, **found}
    if "hyponym_id" in found and "hypernym_id" not in found:
        ids, names, parents = (
            {fold(cell(row, found[name])) for row in sheet.rows[index + 1 :]} - {""}
            for name in ("hyponym_id", "hyponym", "hypernym")
        )
        parents = {as_declared(key, ids) for key in parents}
        if len(parents & ids) > max(len(parents & names), len(parents) / 2 - 1):  # `parent` holds ids.
            columns |= {"hypernym_id": found["hypernym"], "hypernym": None}
    if columns.get("hyponym_id") is None or columns.get("hypernym_id") is None:
        columns |= {"hyponym_id": None, "hypernym_id": None}
    return Layout(index + 1, sheet.rows[index], **columns)  # type: ignore[arg-type]


def as_declared(parent: str, ids: Container[str]) -> str:
    """A data frame turns `7` into `7.0` in the parents' column, since it has blanks."""
    whole = parent.removesuffix(".0")
    return whole if parent not in ids and whole in ids else parent


def _headerless(sheet: Sheet, path: Path) -> Layout:
    rows = sheet.rows
    start = next((index for index, row in enumerate(rows) if len(row) > 1 and filled(row)), None)
    if start is None:
        problem = "has one column, but a taxonomy needs two: hyponym and hypernym"
        raise KindofError.at(path, None, problem if any(map(filled, rows)) else "is empty")
    body = [row for row in rows[start : start + HEAD_ROWS] if filled(row)]
    first = min(index for row in body for index, text in enumerate(row) if text.strip())
    if all(cell(row, first).strip().isdecimal() for row in body) and max(map(len, body)) > first + 2:
        return Layout(start, hyponym=first + 1, hypernym=first + 2, serial=first)
    return Layout(start, hyponym=first, hypernym=first + 1)
