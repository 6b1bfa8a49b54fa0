"""Reading the files of a pack. Each is optional, and a missing one reads as empty."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar
from unicodedata import normalize

from kindof.errors import KindofError
from kindof.tables.text import decode, read_bytes

PACKS = Path(__file__).resolve().parent / "packs"

T = TypeVar("T")


def read_text(path: Path | None) -> str:
    if path is None or not path.exists():
        return ""
    data = read_bytes(path)
    return data.decode() if path.is_relative_to(PACKS) else normalize("NFC", decode(data, path).text)


def read_rows(path: Path | None, columns: tuple[str, ...], parse: Callable[..., T]) -> list[T]:
    """Call `parse` with the cells of each row of a TSV file. It refuses a row by raising ValueError."""
    parsed = []
    for number, line in enumerate(read_text(path).splitlines(), start=1):
        cells = [cell.strip().strip('"') for cell in line.split("\t")]  # Spreadsheets quote what has a comma.
        if cells[0].startswith("#") or not any(cells):
            continue
        try:
            if len(cells) < len(columns) or any(cells[len(columns) :]):
                raise ValueError(f"expected {len(columns)} columns separated by tabs: {', '.join(columns)}")
            parsed.append(parse(*cells[: len(columns)]))
        except (ValueError, re.error) as error:
            raise KindofError.at(path or "", number, str(error)) from error
    return parsed
