"""From a user's file to text and back, and the forms in which terms are matched."""

import io
import re
from pathlib import Path
from typing import NamedTuple
from unicodedata import is_normalized, normalize

from xopen import xopen

from kindof.errors import KindofError
from kindof.files import StrPath, replacing

MAX_BYTES = 1 << 30
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
# Given a wider choice, chardet takes short Spanish and French lists for Baltic or Czech.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_BREAKS = re.compile("\r\n|[\t\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")


def extension(path: StrPath) -> str:
    """The extension that tells the format: `.tsv` for `Food.TSV.gz`."""
    name = Path(Path(path).name.lower())
    return Path(name.stem).suffix if name.suffix in _COMPRESSED else name.suffix


def read_bytes(path: StrPath) -> bytes:
    try:
        with xopen(path, "rb", threads=0) as stream:
            data = stream.read(MAX_BYTES + 1)
    except Exception as error:  # Each decompressor has an exception of its own.
        raise KindofError.at(path, None, f"cannot read: {getattr(error, 'strerror', '') or error}") from error
    if len(data) > MAX_BYTES:
        raise KindofError.at(path, None, f"is larger than the limit of {MAX_BYTES >> 20} MiB")
    return data


def write_bytes(path: StrPath, data: bytes) -> None:
    with replacing(path) as draft, xopen(draft, "wb", threads=0) as stream:
        stream.write(data)


class Decoded(NamedTuple):
    """A text file, with what it takes to write it back as it was."""

    path: Path
    text: str
    encoding: str

    @property
    def newline(self) -> str:
        found = re.search("\r\n|\r|\n", self.text)
        return found[0] if found else "\n"

    def lines(self) -> list[str]:
        """The lines, each with its ending."""
        return io.StringIO(self.text, newline="").readlines()

    def bare_lines(self) -> list[str]:
        return self.text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")

    def spliced(self, replaced: dict[int, list[str]], appended: list[str]) -> bytes:
        """The file with some lines (counted from 0) replaced by any number of others, and more at its end."""
        lines, newline = self.lines(), self.newline
        unfinished = bool(lines) and not lines[-1].endswith(("\r", "\n"))
        if unfinished:
            lines[-1] += newline
        for number, others in replaced.items():
            ending = lines[number][len(lines[number].rstrip("\r\n")) :]
            lines[number] = "".join(line + ending for line in others)
        text = "".join(lines) + "".join(line + newline for line in appended)
        return self.encode(text.removesuffix(newline) if unfinished else text)

    def encode(self, text: str) -> bytes:
        try:
            return text.encode(self.encoding)
        except UnicodeEncodeError as error:
            problem = f"its encoding, {self.encoding}, has no {text[error.start]!r}; save it as UTF-8"
            raise KindofError.at(self.path, None, problem) from error


def decode(data: bytes, path: Path) -> Decoded:
    import chardet

    whole = data + b"\n\n"  # Or a last `é` in Windows-1252 would pass for UTF-8 cut short.
    encoding = (
        chardet.detect(whole, max_bytes=len(whole), include_encodings=_ENCODINGS)["encoding"] or "utf-8"
    )
    if encoding == "Windows-1252" and (accent := re.search(rb"\xc3[\xa1-\xba]", data)):
        line = data.count(b"\n", 0, accent.start()) + 1
        raise KindofError.at(path, line, "this line is UTF-8 but others are not; save it in one encoding")
    try:
        return Decoded(path, data.decode(encoding), encoding)
    except UnicodeError as error:
        raise KindofError.at(path, None, "is not text in UTF-8, UTF-16 or Windows-1252") from error


def clean(text: str) -> str:
    """Composed accents, single spaces and no invisible characters."""
    return " ".join((text if text.isascii() else normalize("NFC", _INVISIBLE.sub("", text))).split())


def clean_all(texts: list[str]) -> list[str]:
    """`clean` for a column. Most need nothing, which one look at the whole shows."""
    whole = " ".join(filter(None, texts))
    if whole.isprintable() and "  " not in f" {whole} " and is_normalized("NFC", whole):
        return texts
    return list(map(clean, texts))


def fold(text: str) -> str:
    """The form in which two spellings of a term are equal."""
    return clean(text).casefold()


def one_line(text: str) -> str:
    return _BREAKS.sub(" ", text)
