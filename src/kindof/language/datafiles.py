"""Reading the files of a pack. Each is optional, and a missing one reads as empty."""

import gzip
import re
import unicodedata
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from kindof.errors import KindofError

PACKS = Path(__file__).parent / "packs"

T = TypeVar("T")


def read_text(path: Path | None) -> str:
    if path is None or not path.exists():
        return ""
    try:
        data = path.read_bytes()
        text = (gzip.decompress(data) if path.suffix == ".gz" else data).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise KindofError.at(path, None, "is not UTF-8; save it with that encoding") from error
    except (OSError, EOFError, zlib.error) as error:
        raise KindofError.at(path, None, f"cannot read: {error}") from error
    if "\0" in text:
        raise KindofError.at(path, None, "is not UTF-8; save it with that encoding")
    return unicodedata.normalize("NFC", text)


def read_rows(path: Path | None, columns: tuple[str, ...], parse: Callable[..., T]) -> list[T]:
    """Call `parse` with the cells of each row of a TSV file. It refuses a row by raising ValueError."""
    parsed = []
    for number, line in enumerate(read_text(path).splitlines(), start=1):
        cells = [cell.strip() for cell in line.split("\t")]
        if line.startswith("#") or not any(cells):
            continue
        try:
            if len(cells) < len(columns) or any(cells[len(columns) :]):
                raise ValueError(f"expected {len(columns)} columns separated by tabs: {', '.join(columns)}")
            parsed.append(parse(*cells[: len(columns)]))
        except (ValueError, re.error) as error:
            raise KindofError.at(path or "", number, str(error)) from error
    return parsed
