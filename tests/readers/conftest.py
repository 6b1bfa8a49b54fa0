import pytest

from kindof.corpus.readers import ReadOptions, read_corpus, read_dictionary


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Save `content` under `name`, read it, check each chunk's contract, and join the chunks of a kind."""
    folder = tmp_path_factory.mktemp("readers")

    def read(name, content, kind="text", *, dictionary=False, **options):
        path = folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        chunks = list((read_dictionary if dictionary else read_corpus)(path, ReadOptions(**options)))
        for chunk in chunks:
            assert chunk.source == name
            assert chunk.data.decode().endswith("\n")
            assert b"\r" not in chunk.data
            assert len(chunk.data) <= 2**20 + 1
            tabs = {line.count(b"\t") for line in chunk.data.split(b"\n") if line}
            assert tabs <= {"entries": {1}, "tagged": {2}}.get(chunk.kind, tabs)
        return b"".join(chunk.data for chunk in chunks if dictionary or chunk.kind == kind).decode()

    return read
