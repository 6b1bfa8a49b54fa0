from pathlib import Path

import pytest

from kindof.corpus.readers import list_files
from kindof.errors import KindofError


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def test_sorted_once_each_and_nothing_hidden(tmp_path):
    fill(tmp_path, dict.fromkeys(["b.txt", "a/z.txt", "a/c", ".git/x.txt", ".x", "~$b.docx"], b"Brie.\n"))
    (tmp_path / "a/loop").symlink_to(tmp_path)
    found = list_files([tmp_path, tmp_path / "a/../b.txt", "-"])
    assert found == [tmp_path / "a/c", tmp_path / "a/z.txt", tmp_path / "b.txt", Path("-")]


def test_what_is_no_text_is_reported(tmp_path, caplog):
    others = {
        "a.png": b"\x89PNG\r\n\x1a\n" + bytes(50),
        "b.zip": b"PK\x03\x04" + bytes(50),
        "c.css": b"p { color: red }",
        "d.json": b'{\n  "pages": 3\n}\n',
    }
    fill(
        tmp_path,
        others
        | {"e/index.json": b'{"format": "kindof index"}', "e/words.txt": b"brie\n", "f.txt": b"Brie.\n"},
    )
    skipped = []
    assert list_files([tmp_path], lambda path, reason: skipped.append(path.name)) == [tmp_path / "f.txt"]
    assert skipped == [*others, "e"]
    list_files([tmp_path])
    assert "a.png: it is not text" in caplog.text


def test_a_workbook_counts_among_dictionaries_only(tmp_path):
    fill(tmp_path, {"a.xlsx": b"PK\x03\x04" + bytes(50)})
    assert list_files([tmp_path]) == []
    assert list_files([tmp_path], dictionaries=True) == [tmp_path / "a.xlsx"]


def test_a_missing_path(tmp_path):
    with pytest.raises(KindofError, match="absent: cannot read: No such file"):
        list_files([tmp_path / "absent"])
