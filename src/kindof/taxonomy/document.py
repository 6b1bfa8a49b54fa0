"""A user's taxonomy file: read it, and give it back with only what was decided changed."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from kindof.errors import KindofError
from kindof.files import StrPath, refuse_overwrite
from kindof.tables.text import extension, fold, read_bytes, write_bytes
from kindof.tables.write import check_folder
from kindof.taxonomy import formats
from kindof.taxonomy.edits import Edit, apply_edits, net_edits
from kindof.taxonomy.graph import Taxonomy, Text


@contextmanager
def _no_collection() -> Iterator[None]:
    """Reading makes a great many tuples and no garbage: the collector would double the time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


@dataclass(frozen=True)
class Document:
    path: Path
    format: str
    taxonomy: Taxonomy = field(repr=False)
    data: bytes = field(repr=False)
    """The file as it was read, decompressed."""

    @_no_collection()
    def edited(self, edits: Sequence[Edit]) -> bytes:
        """The file with these edits, read again to verify that they are the whole difference."""
        module = formats.load(self.format)
        edits = net_edits(self.taxonomy, edits) if edits else ()
        if not edits:
            return self.data
        if not hasattr(module, "edit"):
            raise KindofError.at(self.path, None, f"the {self.format} format is read only; write another")
        if hasattr(module, "adapt"):
            edits = module.adapt(self.taxonomy, edits)
        data, ids = module.edit(self.data, self.path, edits)
        self._verify(edits, module.read(data, self.path), ids)
        return data

    @_no_collection()
    def _as_other_table(self, edits: Sequence[Edit], out: Path) -> bytes:
        module, edits = formats.load(self.format), net_edits(self.taxonomy, edits)
        data, ids = module.convert(self.data, self.path, edits, out)
        if edits:
            self._verify(edits, module.read(data, out), ids)
        return data

    def _verify(self, edits: Sequence[Edit], found: Taxonomy, ids: dict[str, str]) -> None:
        for problem in _differences(apply_edits(self.taxonomy, edits), found, ids):
            raise KindofError.at(self.path, None, f"left unedited, since {problem}; write another format")

    def save(
        self, out: StrPath, edits: Sequence[Edit] = (), lang: str = "en", format: str | None = None
    ) -> None:
        """Write the edited file, converted if `format` or the extension of `out` names another format."""
        out = Path(out)
        target = self.output_format(out, format)
        tables = formats.FORMATS[target].module == formats.FORMATS[self.format].module == "table"
        if tables and (target, extension(out)) != (self.format, extension(self.path)):
            write_bytes(out, self._as_other_table(edits, _named_for(target, out)))
        elif target == self.format:
            write_bytes(out, self.edited(edits))
        else:
            write_taxonomy(apply_edits(self.taxonomy, edits), out, lang, target)

    def output_format(self, out: StrPath, format: str | None = None) -> str:
        """The format that `save` would write. Call it before long work: it refuses what `save` would."""
        refuse_overwrite([out], self.path.iterdir() if self.path.is_dir() else [self.path])
        own = extension(out) in (extension(self.path), *formats.FORMATS[self.format].extensions)
        return output_format(out, format or (self.format if own else None))


@_no_collection()
def read_taxonomy(path: StrPath, format: str | None = None) -> Document:
    """Read a taxonomy file in any format, compressed or not, or a WordNet database folder."""
    path = Path(path)
    if path.is_dir() or format == "wndb":
        return Document(path, "wndb", formats.load("wndb").read_folder(path), b"")
    data = read_bytes(path)
    format = format or formats.by_content(data, path)
    module = formats.load(format)
    if not hasattr(module, "read"):
        raise KindofError.at(path, None, f"the {format} format is for export only")
    return Document(path, format, module.read(data, path), data)


def write_taxonomy(taxonomy: Taxonomy, out: StrPath, lang: str = "en", format: str | None = None) -> None:
    """Write a new file. Formats that hold one label a node take the one in `lang`."""
    format = output_format(out, format)
    write_bytes(out, formats.load(format).write(taxonomy, _named_for(format, Path(out)), lang))


def output_format(out: StrPath, format: str | None = None) -> str:
    """The format that `write_taxonomy` would write. Call it before long work, since it refuses the same."""
    format = format or formats.by_extension(Path(out))
    if not hasattr(formats.load(format), "write"):
        raise KindofError.at(out, None, f"the {format} format is read only; write another")
    check_folder(out)
    return format


def _named_for(format: str, out: Path) -> Path:
    """Writers that serve several formats go by the extension, which `--format` overrides."""
    extensions = formats.FORMATS[format].extensions
    return out if extension(out) in extensions else out.with_name(out.name + extensions[0])


def _differences(wanted: Taxonomy, found: Taxonomy, ids: dict[str, str]) -> Iterator[str]:
    nodes = [(ids.get(key, key), node) for key, node in wanted.nodes.items()]
    for key, node in nodes:
        other = found.nodes.get(key)
        if other is None:
            yield f"the concept {key!r} would be lost"
        elif other != node and (
            lost := _texts(node.labels + node.definitions) - _texts(other.labels + other.definitions)
        ):
            yield f"{key!r} would lose the text {min(lost)!r}"
    for key in found.nodes.keys() - dict(nodes).keys():
        yield f"the concept {key!r} would appear"
    links = {(ids.get(link.child, link.child), ids.get(link.parent, link.parent)) for link in wanted.links}
    for child, parent in links ^ {link[:2] for link in found.links}:
        fate = "be missing" if (child, parent) in links else "be stated"
        yield f"the link from {child!r} to {parent!r} would {fate}"


def _texts(texts: tuple[Text, ...]) -> set[str]:
    return {fold(text) for text, _ in texts}
