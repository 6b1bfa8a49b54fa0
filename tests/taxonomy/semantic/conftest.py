import difflib

import pytest

from kindof.taxonomy.document import read_taxonomy


@pytest.fixture
def opened(tmp_path):
    """The document that some text makes under a file name."""

    def opened(name, text):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_taxonomy(tmp_path / name)

    return opened


@pytest.fixture
def diff():
    """The lines that edits take out of a document and put in. The document verifies their meaning."""

    def diff(document, *edits):
        before, after = (data.decode().splitlines() for data in (document.data, document.edited(edits)))
        return [line for line in list(difflib.unified_diff(before, after, n=0))[2:] if line[0] != "@"]

    return diff
