"""Changing cells in a workbook's own XML. Saved through openpyxl, it would lose images, shapes and more."""

import io
import re
import zipfile
from collections.abc import Mapping
from xml.sax.saxutils import escape

from openpyxl.utils import column_index_from_string, get_column_letter

_DATA = re.compile(r"<(\w+:|)sheetData\s*(?:/>|>(.*)</\1sheetData>)", re.DOTALL)
_DIMENSION = re.compile(r"<(?:\w+:)?dimension\s[^>]*/>")
_RESULT = re.compile(r"(<(\w+:|)f(?:\s[^>]*)?(?:/>|>[^<]*</\2f>))\s*<\2v\b[^>/]*>[^<]*</\2v>")
_CALCULATION = re.compile(r"(<(?:\w+:)?calcPr)\b([^>]*)")


def with_cells(data: bytes, part: str, cells: Mapping[int, Mapping[int, str]]) -> bytes:
    """The workbook with these texts, by row and column from 0, in the worksheet stored as `part`.

    Formulas are never replaced. Their results may now be wrong, so they are left to be computed again.
    """
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(changed, "w") as new:
        for member in old.infolist():
            content = old.read(member)
            if member.filename == part:
                content = _worksheet(content.decode(), cells).encode()
            elif member.filename.endswith("/workbook.xml"):
                content = _CALCULATION.sub(_on_opening, content.decode()).encode()
            new.writestr(member, content)
    return changed.getvalue()


def _on_opening(calculation: re.Match[str]) -> str:
    return f'{calculation[1]} fullCalcOnLoad="1"' + _attribute("fullCalcOnLoad").sub("", calculation[2])


def _worksheet(xml: str, cells: Mapping[int, Mapping[int, str]]) -> str:
    found = _DATA.search(xml)
    if not found:
        raise ValueError("its worksheet has no cells")
    prefix = found[1]
    rows = _elements(f"{prefix}row", _RESULT.sub(r"\1", found[2] or ""))
    for index, texts in cells.items():
        rows[index + 1] = _row(prefix, index + 1, rows.get(index + 1, ""), texts)
    before = _DIMENSION.sub("", xml[: found.start()])  # Like a row's `spans`, a hint that may now be wrong.
    return f"{before}<{prefix}sheetData>{_in_order(rows)}</{prefix}sheetData>{xml[found.end() :]}"


def _row(prefix: str, number: int, old: str, texts: Mapping[int, str]) -> str:
    cells = _elements(f"{prefix}c", old)
    for index, text in texts.items():
        cell = cells.get(index + 1, "")
        if not re.search(rf"<{prefix}f\b", cell):
            cells[index + 1] = _cell(prefix, f"{get_column_letter(index + 1)}{number}", cell, text)
    looks = _attribute("r|spans").sub("", _start_tag(old).removeprefix(f"<{prefix}row"))
    return f'<{prefix}row r="{number}"{looks}>{_in_order(cells)}</{prefix}row>'


def _cell(prefix: str, reference: str, old: str, text: str) -> str:
    """An inline string, which is text whatever it begins with, in the style of the `old` cell."""
    style = _attribute("s").search(_start_tag(old))
    opening = f'<{prefix}c r="{reference}"{style[0] if style else ""}'
    string = f'<{prefix}is><{prefix}t xml:space="preserve">{escape(text)}</{prefix}t></{prefix}is>'
    return f'{opening} t="inlineStr">{string}</{prefix}c>' if text else f"{opening}/>"


def _elements(name: str, xml: str) -> dict[int, str]:
    """Rows by number, or cells by column, from 1. One that does not say where it is follows the last."""
    elements, number, place = {}, 0, _attribute("r")
    for element in re.findall(rf"<{name}(?:\s[^>]*?)?(?:/>|>.*?</{name}>)", xml, re.DOTALL):
        if stated := place.search(_start_tag(element)):
            letters = stated[1].rstrip("0123456789")
            number = column_index_from_string(letters) if letters else int(stated[1])
        else:
            number += 1
        elements[number] = element
    return elements


def _in_order(elements: Mapping[int, str]) -> str:
    return "".join(elements[number] for number in sorted(elements))


def _start_tag(element: str) -> str:
    """Without the `>` or `/>` that ends it."""
    return element.partition(">")[0].removesuffix("/")


def _attribute(name: str) -> re.Pattern[str]:
    return re.compile(rf"""\s(?:{name})\s*=\s*["']([^"']*)["']""")
