import pytest

from kindof.corpus.analyse import analyse
from kindof.corpus.chunk import Chunk


@pytest.fixture(scope="session")
def read():
    """Text to its passage, and a function that spells a span of it."""

    def read(text, language, kind="text"):
        passage = analyse([Chunk(kind, f"{text}\n".encode(), "test")], language).passage
        return passage, lambda span: " ".join(passage.words.keys(passage.lemmas[span[0] : span[1]]))

    return read
