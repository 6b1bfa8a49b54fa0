"""Excel workbooks."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.cell.cell import WriteOnlyCell

from kindof.errors import KindofError
from kindof.tables.sheet import HEAD_ROWS, Changes, Columns, best_header, filled
from kindof.tables.text import MAX_BYTES, NOT_XML
from kindof.tables.worksheet import with_cells

MAX_ROWS = 1_048_576
MAX_COLUMNS = 256
MAX_CELL = 32_767


class Workbook:
    """The worksheet with the best header, or else the first that has any cells."""

    def __init__(self, data: bytes, path: Path, columns: Columns) -> None:
        self._data, self._path = data, path

        def merit(worksheet: Any) -> tuple[bool, int, bool]:
            top = list(islice(_rows(worksheet), HEAD_ROWS))
            named = len(best_header(top, columns).positions)
            return worksheet.sheet_state == "visible", named, any(map(filled, top))

        with self._blaming(), warnings.catch_warnings(action="ignore"):
            _refuse_bomb(data)
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            worksheet = max(book.worksheets, key=merit)
            self._part: str = worksheet._worksheet_path
            self.rows = list(islice(_rows(worksheet), MAX_ROWS))
        self.lines = range(1, len(self.rows) + 1)

    def changed(self, changes: Changes) -> bytes:
        """Deleted rows are emptied, not removed, so that formulas and ranges still point where they did."""
        end = max((index + 1 for index, row in enumerate(self.rows) if filled(row)), default=0)
        emptied = {index: dict.fromkeys(range(len(self.rows[index])), "") for index in changes.deleted}
        rows = changes.cells | emptied | dict(enumerate(changes.appended, end))
        cells = {
            index: {column: _fitted(text) for column, text in row.items()} for index, row in rows.items()
        }
        with self._blaming():
            return with_cells(self._data, self._part, cells)

    @contextmanager
    def _blaming(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # openpyxl lets through whatever zip, XML or its own code raises.
            problem = f"is not a usable .xlsx workbook ({error}); save it as .xlsx or CSV"
            raise KindofError.at(self._path, None, problem) from error


def _refuse_bomb(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise ValueError(f"it unpacks to more than {MAX_BYTES >> 20} MiB")


def _rows(worksheet: Any) -> Iterator[list[str]]:
    worksheet.reset_dimensions()  # Many programs write wrong ones.
    for row in worksheet.iter_rows(values_only=True):
        if any(value is not None for value in row[MAX_COLUMNS:]):
            raise ValueError(f"it has more than {MAX_COLUMNS} columns")
        yield [_text(value) for value in row[:MAX_COLUMNS]]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return "" if value is None else str(value)


def _fitted(text: str) -> str:
    return NOT_XML.sub(" ", text)[:MAX_CELL]


def _text_cell(sheet: Any, text: str) -> Any:
    target = WriteOnlyCell(sheet, _fitted(text) or None)
    if text:
        target.data_type = "s"  # Not a formula, whatever it begins with.
        if text[0] in "=+-@":
            target.quotePrefix = True
    return target


def xlsx_bytes(rows: Iterable[Sequence[object]], path: Path) -> bytes:
    rows = list(rows)
    if len(rows) > MAX_ROWS:
        raise KindofError.at(path, None, f"a worksheet holds {MAX_ROWS:,} rows at most; write .tsv or .csv")
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    for row in rows:
        sheet.append([_text_cell(sheet, v) if isinstance(v, str) else v for v in row])
    book.save(data := io.BytesIO())
    return data.getvalue()
