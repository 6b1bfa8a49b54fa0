"""The starter packs: for each built-in language, evidence tables and a taxonomy that kindof built."""

from functools import cache
from pathlib import Path

import xxhash

from kindof.cache import cached
from kindof.errors import KindofError
from kindof.evidence.tables import Tables
from kindof.language import load_language
from kindof.starter.packing import read_pack, taxonomy_from
from kindof.store import Arrays, under
from kindof.taxonomy.graph import Taxonomy


def pack_path(lang: str) -> Path:
    return Path(__file__).with_name(f"{lang}.pack")


def has_starter(lang: str) -> bool:
    return pack_path(lang).is_file()


@cache
def _unpacked(lang: str) -> tuple[Arrays, str]:
    path = pack_path(load_language(lang).code)
    if not path.is_file():
        raise KindofError(f"there is no starter pack for {lang!r}")
    digest = f"starter {xxhash.xxh3_128_hexdigest(path.read_bytes())}"
    return cached(digest, lambda: read_pack(path)), digest


def starter_tables(lang: str) -> Tables:
    arrays, digest = _unpacked(lang)
    return Tables(under("tables", arrays), (), digest, borrows=True)


@cache
def starter_taxonomy(lang: str) -> Taxonomy:
    return taxonomy_from(under("taxonomy", _unpacked(lang)[0]), load_language(lang).code)
