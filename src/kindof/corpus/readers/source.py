"""An input file, opened once and read forwards: unpacked, and turned into UTF-8 with line feeds."""

import codecs
import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import chardet
from xopen import xopen

from kindof.errors import KindofError

STDIN = Path("-")
BLOCK = 1 << 18
MAX_LINE = 64 << 20
MAX_RATIO = 250  # Prose packs 3 to 6 times and tagged text about 20; a bomb starts at 1,000.
RATIO_APPLIES_FROM = 128 << 20


class _Metered(io.RawIOBase):
    """Counts the bytes read, which a pipe cannot tell."""

    def __init__(self, file: BinaryIO) -> None:
        self.file, self.count = file, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.file.read(len(buffer))
        buffer[: len(data)] = data
        self.count += len(data)
        return len(data)


class Source:
    """`head` and `sample` can be looked at freely; one of the other views reads the file to its end."""

    def __init__(self, path: Path, file: BinaryIO) -> None:
        self.path = path
        self.name = "standard input" if path == STDIN else path.name
        self._label = self.name if path == STDIN else str(path)
        self._rest = self._unpack(_Metered(file))
        self.head = next(self._rest, b"")

    def error(self, message: str, line: int | None = None) -> KindofError:
        return KindofError.at(self._label, line, message)

    @contextmanager
    def blaming(self, problem: str) -> Iterator[None]:
        """Report a library's failure as the file's: on damaged input they raise errors of every class."""
        try:
            yield
        except KindofError:
            raise
        except Exception as error:
            raise self.error(f"{problem} ({' '.join(str(error).split())[:120]})") from error

    @cached_property
    def encoding(self) -> str | None:
        """None for what is not text. Damaged UTF-8 counts as UTF-8, to be refused rather than garbled."""
        text = codecs.getincrementaldecoder("utf-8")("replace").decode(self.head, len(self.head) < BLOCK)
        sound = len(text) - len(text.encode("ascii", "ignore")) - text.count("\ufffd")
        if sound >= text.count("\ufffd") and "\0" not in text:
            return "utf-8-sig" if text.startswith("\ufeff") else "utf-8"
        return chardet.detect(self.head, max_bytes=BLOCK, prefer_superset=True)["encoding"]

    @cached_property
    def sample(self) -> str:
        """The head as text, for working out formats and layouts."""
        text = self.head.decode(self.encoding, "ignore") if self.encoding else ""
        return text.replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def sample_lines(self) -> list[str]:
        """The first lines that are not blank."""
        lines = self.sample.split("\n", 3000)
        whole = lines if len(lines) <= 3000 and len(self.head) < BLOCK else lines[:-1]
        return [line for line in whole if line.strip()]

    def raw(self) -> Iterator[bytes]:
        yield self.head
        yield from self._rest

    def blocks(self) -> Iterator[bytes]:
        """Valid UTF-8 with line feeds, cut anywhere."""
        split_crlf = False
        for block in self._utf8():
            if split_crlf:
                block = block.removeprefix(b"\n")
            split_crlf = block.endswith(b"\r")
            yield block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in block else block

    def line_blocks(self) -> Iterator[bytes]:
        """Blocks of whole lines, each ending in a line feed."""
        pending = bytearray()
        for block in self.blocks():
            if end := block.rfind(b"\n") + 1:
                yield b"".join((pending, block[:end]))
                pending.clear()
            pending += block[end:]
            if len(pending) > MAX_LINE:
                raise self.error(f"has a line of over {MAX_LINE >> 20} MB, the limit for this format")
        if pending:
            yield bytes(pending) + b"\n"

    def lines(self) -> Iterator[str]:
        for block in self.line_blocks():
            yield from block[:-1].decode().split("\n")

    def on_disk(self, suffix: str) -> AbstractContextManager[Path]:
        """The unpacked bytes under a name that ends in `suffix`, for libraries that seek."""
        if self.path.suffix.lower() == suffix and self.path.is_file():
            return nullcontext(self.path)
        return self.copied(suffix, self.raw())

    @contextmanager
    def copied(self, suffix: str, blocks: Iterable[bytes]) -> Iterator[Path]:
        """A temporary file of `blocks`; errors about it name this file instead."""
        with TemporaryDirectory(prefix="kindof-") as folder:
            copy = Path(folder, "input" + suffix)
            with self.blaming("cannot be copied to the temporary folder"), copy.open("wb") as file:
                file.writelines(blocks)
            try:
                yield copy
            except KindofError as error:
                raise KindofError(str(error).replace(str(copy), self._label)) from error

    def _unpack(self, packed: _Metered) -> Iterator[bytes]:
        size = 0
        with (
            self.blaming("is truncated or damaged"),
            xopen(io.BufferedReader(packed), "rb", threads=0) as file,
        ):
            while block := file.read(BLOCK):
                size += len(block)
                if size > max(RATIO_APPLIES_FROM, MAX_RATIO * packed.count):
                    raise self.error(
                        f"unpacks to over {MAX_RATIO} times its size, like a decompression bomb; "
                        "if it is sound, unpack it first"
                    )
                yield block

    def _utf8(self) -> Iterator[bytes]:
        if not self.encoding:
            raise self.error("is not text, nor in a format that kindof reads")
        decoder = codecs.getincrementaldecoder(self.encoding)()
        offset = 0
        try:
            for block in self.raw():
                text = decoder.decode(block)
                data = block if self.encoding == "utf-8" else text.encode()
                if b"\0" in data:
                    raise self.error(
                        f"has a null character near byte {offset + block.find(0):,}, like binary data"
                    )
                yield data
                offset += len(block)
            decoder.decode(b"", final=True)
        except UnicodeDecodeError as error:
            raise self.error(
                f"is not valid {self.encoding.upper()} near byte {offset + error.start:,}: "
                "it is cut short or mixes encodings"
            ) from error


@contextmanager
def open_source(path: Path) -> Iterator[Source]:
    with ExitStack() as stack:
        try:
            file = sys.stdin.buffer if path == STDIN else stack.enter_context(path.open("rb"))
        except OSError as error:
            raise KindofError.at(path, None, f"cannot read: {error.strerror}") from error
        yield Source(path, file)
