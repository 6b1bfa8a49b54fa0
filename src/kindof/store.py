"""Named arrays in one versioned, checksummed, memory-mapped file. Shards, tables and caches all use it.

Layout: 8 bytes of checksum over all that follows, 8 bytes of header length, the JSON header, the arrays.
"""

import json
import mmap
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from math import prod
from pathlib import Path
from typing import Any

import numpy as np
import xxhash
from numpy.typing import NDArray

from kindof.errors import KindofError
from kindof.files import replacing

_ALIGNMENT = 64
_PREFIX = 16

Arrays = Mapping[str, NDArray[Any]]


@dataclass(frozen=True)
class Stored:
    meta: dict[str, Any]
    arrays: Arrays


@dataclass(frozen=True)
class Store:
    """One kind of stored file, at the version that this release reads and writes."""

    kind: str
    version: int
    durable: bool = True
    """Whether the file must outlast a power cut. If not, its checksum tells what one did to it."""

    def write(self, path: Path, arrays: Arrays, **meta: Any) -> None:
        layout, blocks, position = {}, [], 0
        for name, array in arrays.items():
            layout[name] = (array.dtype.str, array.shape, position)
            padding = bytes(-array.nbytes % _ALIGNMENT)
            blocks += [_bytes_of(array), memoryview(padding)]
            position += array.nbytes + len(padding)
        header = json.dumps({"kind": self.kind, "version": self.version, "meta": meta, "arrays": layout})
        header += " " * (-(len(header) + _PREFIX) % _ALIGNMENT)
        blocks.insert(0, memoryview(len(header).to_bytes(8, "little") + header.encode()))
        checksum = xxhash.xxh3_64()
        for block in blocks:
            checksum.update(block)
        with (replacing if self.durable else _unsynced)(path) as draft, draft.open("wb") as file:
            file.writelines([checksum.digest(), *blocks])

    def read(self, path: Path, *, verify: bool = True) -> Stored:
        try:
            with path.open("rb") as file:
                content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        except FileNotFoundError:
            raise KindofError.at(path, None, f"this {self.kind} is missing") from None
        except ValueError:
            raise KindofError.at(path, None, f"this {self.kind} is damaged: the file is empty") from None
        stored = self.parse(memoryview(content), path, verify=verify)
        if hasattr(mmap, "MADV_DONTNEED"):  # Pages read only for the checksum need not count as in use.
            content.madvise(mmap.MADV_DONTNEED)
        return stored

    def parse(self, content: memoryview, path: Path, *, verify: bool = True) -> Stored:
        if verify and xxhash.xxh3_64_digest(content[8:]) != content[:8]:
            raise KindofError.at(path, None, f"this {self.kind} is damaged or truncated")
        start = _PREFIX + int.from_bytes(content[8:_PREFIX], "little")
        header = json.loads(bytes(content[_PREFIX:start]))
        if (header["kind"], header["version"]) != (self.kind, self.version):
            found = f"{header['kind']} of version {header['version']}"
            raise KindofError.at(
                path, None, f"a {found}; this kindof reads {self.kind} version {self.version}"
            )
        arrays = {
            name: np.frombuffer(content, dtype, prod(shape), start + position).reshape(shape)
            for name, (dtype, shape, position) in header["arrays"].items()
        }
        return Stored(header["meta"], arrays)


@contextmanager
def _unsynced(path: Path) -> Iterator[Path]:
    draft = path.with_stem(secrets.token_hex(8))
    yield draft
    draft.replace(path)


def digest_of(arrays: Arrays) -> str:
    digest = xxhash.xxh3_128()
    for array in arrays.values():
        digest.update(_bytes_of(array))
    return digest.hexdigest()


def _bytes_of(array: NDArray[Any]) -> memoryview:
    return np.ascontiguousarray(array).reshape(-1).view(np.uint8).data


def nested(prefix: str, arrays: Arrays) -> dict[str, NDArray[Any]]:
    return {f"{prefix}.{name}": array for name, array in arrays.items()}


def under(prefix: str, arrays: Arrays) -> dict[str, NDArray[Any]]:
    """The inverse of `nested`."""
    return {name.removeprefix(f"{prefix}."): a for name, a in arrays.items() if name.startswith(f"{prefix}.")}
