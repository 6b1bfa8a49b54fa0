"""An index is a folder. Its manifest names the shards and the tables, and is replaced last, in one step."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

import msgspec

from kindof.errors import KindofError
from kindof.evidence.tables import TABLES, Tables
from kindof.files import StrPath, replacing

VERSION = 1
MANIFEST = "index.json"


@dataclass(frozen=True)
class Manifest:
    lang: str
    """A language code, or the path of a user's language pack."""
    shards: list[str]
    tables: str
    tokens: int
    sentences: int
    sources: list[str]
    dictionaries: int = 0
    """How many of the shards, from the first, were made from dictionaries."""
    analysis: str = ""
    """A digest of the release and the language pack that made the shards."""
    files: dict[str, str] = field(default_factory=dict)
    """A digest of each input file's content, by a digest of its path."""

    def write(self, folder: Path) -> None:
        with replacing(folder / MANIFEST) as draft:
            content = {"format": "kindof index", "version": VERSION, **asdict(self)}
            draft.write_text(json.dumps(content, indent=1, ensure_ascii=False), encoding="utf-8")


def read_manifest(folder: StrPath) -> Manifest:
    path = Path(folder, MANIFEST)
    if not path.is_file():
        cause = "holds no finished index" if Path(folder).is_dir() else "no such index folder"
        raise KindofError.at(folder, None, f"{cause}; make one with `kindof index`")
    try:
        content = json.loads(path.read_bytes())
        version = content["version"]
        if version != VERSION:
            raise KindofError.at(
                folder, None, f"an index of version {version}; this kindof reads version {VERSION}"
            )
        return msgspec.convert(content, Manifest)
    except (msgspec.ValidationError, ValueError, KeyError, TypeError) as error:
        raise KindofError.at(path, None, "damaged, or not the manifest of an index") from error


def open_index(folder: StrPath) -> tuple[Manifest, Tables]:
    manifest, root = read_manifest(folder), Path(folder).resolve()
    try:
        arrays = TABLES.read(root / manifest.tables).arrays
    except KindofError:
        if read_manifest(folder) == manifest:
            raise
        return open_index(folder)  # A writer has just replaced the tables.
    return manifest, Tables(arrays, [root / name for name in manifest.shards], manifest.tables)
