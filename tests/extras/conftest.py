import random

import pytest

import kindof

KINDS = {
    "cheese": ["brie", "feta", "cheddar", "gouda"],
    "tool": ["hammer", "chisel", "wrench", "mallet"],
    "bird": ["heron", "finch", "sparrow", "owl"],
}
SCENES = {
    "cheese": "The cook ate the {} with bread and wine in the kitchen.",
    "tool": "A carpenter repaired the doors of the workshop with a {} and nails.",
    "bird": "We saw a {} that flew over the lake to its nest.",
}


@pytest.fixture(scope="session")
def kinds():
    return KINDS


@pytest.fixture(scope="session")
def taxonomy():
    return kindof.Taxonomy.from_pairs((term, kind) for kind, terms in KINDS.items() for term in terms)


@pytest.fixture(scope="session")
def index(tmp_path_factory):
    folder, chance = tmp_path_factory.mktemp("extras"), random.Random(0)
    lines = (SCENES[kind].format(chance.choice(KINDS[kind])) for kind in chance.choices(list(KINDS), k=3000))
    (folder / "text.txt").write_text("\n".join(lines))
    (folder / "book.tsv").write_text("brie\tA soft cheese from France.\nheron\tA wading bird.\n")
    kindof.index([folder / "text.txt"], dictionaries=[folder / "book.tsv"], out=folder / "index", threads=1)
    return folder / "index"
