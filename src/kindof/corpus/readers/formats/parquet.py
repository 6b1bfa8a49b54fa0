"""Parquet: a document a row."""

from collections.abc import Iterator

from kindof.corpus.readers.options import ReadOptions
from kindof.corpus.readers.pieces import Piece
from kindof.corpus.readers.records import field_text
from kindof.corpus.readers.source import Source
from kindof.errors import require


def read(source: Source, options: ReadOptions) -> Iterator[Piece]:
    parquet = require("pyarrow.parquet", extra="parquet", purpose=f"reading {source.name}")
    with (
        source.on_disk(".parquet") as path,
        source.blaming("is not a readable Parquet file"),
        parquet.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False) as file,
    ):
        wanted = [name for name in file.schema_arrow.names if f"{options.field}.".startswith(f"{name}.")]
        batches = file.iter_batches(256, columns=wanted or None, use_threads=False)
        for number, row in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
            yield field_text(source, row, options.field, number)
