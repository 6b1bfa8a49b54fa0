import gzip
import io
import random
import sys
import textwrap
import tracemalloc

import pytest
from xopen import xopen

from kindof.corpus.readers import ReadOptions, pieces, read_corpus, source
from kindof.errors import KindofError

TEXT = (
    "El manchego es un queso de oveja que se cura durante un año en cuevas frías, según la tradición "
    "de los pastores, y que después se vende en los mercados de toda la región.\n"
    "La cuajada también se hace con leche de oveja, pero se come fresca y con un poco de miel, casi "
    "siempre de postre y en un tarro pequeño de barro.\n\n"
    "El membrillo es una fruta áspera con la que se prepara un dulce que acompaña bien al queso.\n"
)


def packed(tmp_path, extension, data):
    with xopen(tmp_path / f"packed.{extension}", "wb", threads=0) as file:
        file.write(data)
    return (tmp_path / f"packed.{extension}").read_bytes()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings(read, encoding, newline):
    assert read("a.txt", TEXT.replace("\n", newline).encode(encoding)) == TEXT


@pytest.mark.parametrize("block", [5, 6, 7])
def test_characters_and_line_endings_split_between_blocks(read, monkeypatch, block):
    monkeypatch.setattr(source, "BLOCK", block)
    assert read("a.txt", TEXT.replace("\n", "\r\n")) == TEXT


@pytest.mark.parametrize("width", [50, 60, 72])
def test_hard_wrapped_paragraphs_are_joined(read, width):
    assert read("a.txt", "".join(textwrap.fill(line, width) + "\n" for line in TEXT.splitlines())) == TEXT


def test_short_sentences_on_their_own_lines_stay_apart(read):
    text = "brie is a soft cheese that is made from milk.\nfeta is a salty cheese that is kept in brine.\n"
    assert read("a.txt", text * 20) == text * 20


@pytest.mark.parametrize("extension", ["gz", "bz2", "xz", "zst"])
def test_compressed_whole_joined_or_truncated(read, tmp_path, extension):
    data = packed(tmp_path, extension, TEXT.encode())
    assert read(f"a.txt.{extension}", data) == TEXT
    assert read("no-extension", data + data) == TEXT + TEXT
    with pytest.raises(KindofError, match=r"cut\.\w+: is truncated"):
        read(f"cut.{extension}", data[:-9])


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(TEXT.encode()))))
    assert list(read_corpus("-", ReadOptions())) == [("text", TEXT.encode(), "standard input")]


@pytest.mark.parametrize("before", [1, 1000])
@pytest.mark.parametrize("damage", [b"\xe9 m\xc3\xa1s\n", b"\xc3"])
def test_utf8_that_turns_invalid_is_refused(read, before, damage):
    with pytest.raises(KindofError, match=r"a\.txt: is not valid UTF-8 near byte"):
        read("a.txt", TEXT.encode() * before + damage)


def test_binary_junk_is_refused(read):
    junk = random.Random(0).randbytes(5000)
    with pytest.raises(KindofError, match="none of the formats"):
        read("a.txt", junk)
    with pytest.raises(KindofError, match="is not text"):
        read("a.txt", junk, format="text")
    with pytest.raises(KindofError, match="binary data"):
        read("a.txt", TEXT.encode() * 1000 + bytes(100))


def test_a_bomb_is_refused(read, monkeypatch):
    monkeypatch.setattr(source, "RATIO_APPLIES_FROM", 1 << 20)
    with pytest.raises(KindofError, match="decompression bomb"):
        read("a.gz", gzip.compress(b"a " * (4 << 20)))


def test_chunks_end_with_documents_whatever_the_saving(tmp_path):
    text = (TEXT + "\n") * 6000
    (tmp_path / "a").write_text(text, "utf-8")
    (tmp_path / "b").write_text(text, "utf-16", newline="\r\n")
    clean, saved = ([chunk.data for chunk in read_corpus(tmp_path / name, ReadOptions())] for name in "ab")
    assert clean == saved
    assert len(clean) == 3
    assert all(data.endswith(b"\n\n") for data in clean)


@pytest.mark.parametrize("unit", ["A cheese. ", "cheese ", "é€"])
def test_an_endless_line_is_cut_in_bounded_memory(tmp_path, unit):
    (tmp_path / "a").write_text(unit * (2 << 20), "utf-8")
    tracemalloc.start()
    counts = [chunk.data.decode().count(unit[0]) for chunk in read_corpus(tmp_path / "a", ReadOptions())]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert sum(counts) == 2 << 20
    assert peak < 9 * pieces.CHUNK


def test_an_endless_record_is_refused(read, monkeypatch):
    monkeypatch.setattr(source, "MAX_LINE", 1 << 20)
    with pytest.raises(KindofError, match="line of over 1 MB"):
        read("a.jsonl", '{"text": "' + "a" * (2 << 20))


def test_empty_files_and_unknown_formats(read):
    assert read("a.txt", "") == read("a.txt", "\n \n") == ""
    with pytest.raises(KindofError, match="unknown format 'tei'"):
        read("a.txt", TEXT, format="tei")
