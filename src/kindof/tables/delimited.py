"""Text with tabs, semicolons, commas or bars between its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from kindof.errors import KindofError
from kindof.tables.sheet import HEAD_ROWS, Changes, Columns, best_header, filled
from kindof.tables.text import Decoded, extension, one_line

SEPARATORS = "\t;,|"
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_QUOTED_CELL = re.compile(r'(?<![^\t\r\n])"(?:[^"]|"")*+"(?![^\t\r\n])')


@dataclass(frozen=True)
class Delimited:
    source: Decoded
    separator: str
    quoted: bool
    rows: list[list[str]]
    lines: Sequence[int]

    def changed(self, changes: Changes) -> bytes:
        original = self.source.lines()
        starts = [*self.lines, len(original) + 1]
        replaced: dict[int, list[str]] = {}
        for index in changes.deleted | changes.cells.keys():
            span = range(starts[index] - 1, starts[index + 1] - 1)
            replaced.update((number, []) for number in span)
            if index not in changes.deleted:
                record = "".join(original[span.start : span.stop]).rstrip("\r\n")
                replaced[span.start] = [self._rewritten(record, changes.cells[index])]
        width = Counter(len(row) for row in self.rows[:HEAD_ROWS] if filled(row)).most_common(1)
        empty = self.separator * (width[0][0] - 1 if width else 0)
        return self.source.spliced(replaced, [self._rewritten(empty, cells) for cells in changes.appended])

    def _rewritten(self, record: str, cells: dict[int, str]) -> str:
        """Only the given cells change: the others keep their very quotes."""
        between = re.escape(self.separator)
        quoted = r'(?: *"(?:[^"]|"")*+")?' if self.quoted else ""
        texts = re.findall(rf"({quoted}[^{between}]*){between}", record + self.separator)
        texts += [""] * (max(cells) + 1 - len(texts))
        for index, text in cells.items():
            if self.quoted and text:
                texts[index] = csv_text([[text]], self.separator).removesuffix("\r\n")
            else:
                texts[index] = one_line(text)
        return self.separator.join(texts)


def parse(source: Decoded, columns: Columns, separator: str | None = None) -> Delimited:
    separator = separator or _separator(source, columns)
    if not is_quoted(source, separator):
        rows = [line.split(separator) for line in source.bare_lines()] if source.text else []
        return Delimited(source, separator, False, rows, range(1, len(rows) + 1))
    # A space may precede an opening quote, but the spaces around a bare term are part of its spelling.
    spaced = re.search(rf'{re.escape(separator)} +"', source.text) is not None
    records = partial(csv.reader, delimiter=separator, skipinitialspace=spaced)
    original = [*source.lines(), "\n"]  # An open quote on the last line has a line to run into.
    reader, rows, lines = records(original), [], [1]
    try:
        for row in reader:
            if reader.line_num > lines[-1]:  # A stray quote must not swallow the lines after it.
                next(records(original[lines[-1] - 1 : reader.line_num], strict=True))
            rows.append([text[1:] if text[:1] == "'" and _FORMULA.match(text) else text for text in row])
            lines.append(reader.line_num + 1)
    except csv.Error as error:
        raise KindofError.at(source.path, lines[-1], f"a quote is not closed properly ({error})") from error
    return Delimited(source, separator, True, rows[:-1], lines[:-2])


def head(source: Decoded, separator: str) -> list[list[str]]:
    lines = re.split("\r\n|\r|\n", source.text[:100_000], maxsplit=HEAD_ROWS)[:HEAD_ROWS]
    if separator == "\t":
        return [line.split("\t") for line in lines]
    return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))


def _separator(source: Decoded, columns: Columns) -> str:
    """The one that reveals a header; or else tabs; or else the one that gives most rows the same width."""

    def merit(separator: str) -> tuple[int, bool, int]:
        rows = [row for row in head(source, separator) if len(row) > 1]
        named = len(best_header(rows, columns).positions)
        alike = max(Counter(map(len, rows)).values(), default=0)
        tabbed = separator == "\t" and alike > 0 and extension(source.path) != ".csv"
        return named if named > 1 else 0, tabbed, alike

    return max(SEPARATORS, key=merit)


def is_quoted(source: Decoded, separator: str) -> bool:
    """Between tabs a quote is ordinary text, unless a spreadsheet evidently put it there."""
    text = source.text
    if separator != "\t" or extension(source.path) == ".csv":
        return True
    if '"' not in text or '"' in _QUOTED_CELL.sub("", text):
        return False
    cells = [found[1:-1] for found in _QUOTED_CELL.findall(text)]
    if any("\n" in found or "\t" in found for found in cells):  # A broken cell leaves lines of uneven width.
        return len({line.count("\t") for line in source.bare_lines() if line}) > 1
    if any('"' in found for found in cells):
        return True
    top = [found for row in head(source, "\t") for found in filled(row) if not found.isdigit()]
    everywhere = len(top) > 1 and all(found.startswith('"') for found in top)
    return everywhere or (source.newline == "\r\n" and all("," in found or ";" in found for found in cells))


def csv_text(rows: Iterable[Sequence[object]], separator: str = ",") -> str:
    """An apostrophe keeps a spreadsheet from running a cell as a formula; `parse` takes it off again."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value for value in row]
        for row in rows
    )
    return text.getvalue()
