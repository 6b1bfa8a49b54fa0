"""A starter pack on disk: the tables of an index with all text and locations gone, recoded to compress well."""

import lzma
from pathlib import Path

import numpy as np

from kindof.arrays import offsets, owners
from kindof.corpus.vocabulary import Vocabulary
from kindof.errors import KindofError
from kindof.evidence.tables import table
from kindof.files import replacing
from kindof.store import Arrays, Store, nested, under
from kindof.taxonomy.graph import Link, Node, Taxonomy, Text

PACK = Store("starter pack", 1)


def write_pack(path: Path, arrays: Arrays) -> None:
    with replacing(path) as draft:
        PACK.write(draft, arrays)
        draft.write_bytes(lzma.compress(draft.read_bytes(), preset=9 | lzma.PRESET_EXTREME))


def read_pack(path: Path) -> Arrays:
    try:
        return PACK.parse(memoryview(lzma.decompress(path.read_bytes())), path).arrays
    except lzma.LZMAError as error:
        raise KindofError.at(path, None, "this starter pack is damaged; install kindof again") from error


def unpack(packed: Arrays) -> Arrays:
    raise NotImplementedError


def taxonomy_from(arrays: Arrays, lang: str) -> Taxonomy:
    raise NotImplementedError
