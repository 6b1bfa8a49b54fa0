import random

import numpy as np
import pytest
from click.testing import CliRunner

from kindof.cli import kindof
from kindof.corpus.corpus import sentence_at
from kindof.indexing import shards
from kindof.indexing.manifest import open_index

KINDS = {
    "cheese": ["brie", "feta", "cheddar", "blue cheese"],
    "tool": ["hammer", "chisel", "wrench", "pocket knife"],
    "bird": ["heron", "finch", "sparrow", "barn owl"],
}
SCENES = {
    "cheese": "The cook ate the {} with bread and wine in the kitchen.",
    "tool": "A carpenter repaired the door of the workshop with a {} and nails.",
    "bird": "We saw a {} that flew over the lake to its nest.",
}


@pytest.fixture
def files(tmp_path):
    """Six small English texts and a dictionary."""
    chance, texts = random.Random(0), []
    for number in range(6):
        lines = []
        for kind in chance.choices(list(KINDS), k=250):
            one, other = chance.sample(KINDS[kind], 2)
            lines += [SCENES[kind].format(one), f"They sell {kind}s such as {one} and {other}.\n"]
        texts.append(tmp_path / f"text{number}.txt")
        texts[-1].write_text("\n".join(lines), "utf-8")
    book = tmp_path / "book.tsv"
    book.write_text(
        "brie\tA soft cheese from France.\nheron\tA wading bird.\nsinger\tOne who sings.\n", "utf-8"
    )
    return texts, book


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr(shards, "SHARD_BYTES", 1000)


@pytest.fixture(scope="session")
def contents():
    """Every file of an index."""
    return lambda folder: {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="session")
def answers():
    """All that an index can say, with locations turned into their sentences."""

    def answers(folder):
        tables = open_index(folder)[1]
        return {
            name: [sentence_at(tables.shards, place) for place in array.tolist()]
            if name.endswith(".location")
            else np.asarray(array).tolist()
            for name, array in tables.arrays.items()
        }

    return answers


@pytest.fixture(scope="session")
def run():
    """The command's output. A KindofError passes through."""

    def run(*words, stdin=None):
        result = CliRunner().invoke(kindof, list(map(str, words)), stdin, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output

    return run
