from functools import partial
from pathlib import Path

import pytest

import kindof


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="session")
def pantry(examples):
    """The example taxonomy, in which pizza, fin, orchard, whisk, hammer and bicycle are misplaced."""
    return examples / "pantry" / "taxonomy.tsv"


@pytest.fixture(scope="session")
def pairs(pantry):
    return [tuple(line.split("\t")) for line in pantry.read_text().splitlines()[1:]]


@pytest.fixture(scope="session")
def index(pantry, tmp_path_factory):
    out = tmp_path_factory.mktemp("pantry") / "index"
    kindof.index(pantry.with_name("corpus.txt"), dictionaries=pantry.with_name("dictionary.tsv"), out=out)
    return out


@pytest.fixture(scope="session")
def bench(index):
    """Makes a workbench on the tiny index alone. A list of pairs stands for a taxonomy."""

    def make(taxonomy=(), **options):
        given = kindof.Taxonomy.from_pairs(taxonomy) if isinstance(taxonomy, list | tuple) else taxonomy
        return kindof.Workbench(given, **options)

    return partial(make, index=index, starter=False)


@pytest.fixture(params=["learned", "paper2020", "paper2016"])
def method(request):
    return request.param


@pytest.fixture
def written(tmp_path):
    def write(name, text):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return write


@pytest.fixture
def skos(written):
    """Writes a SKOS file from {id: (labels joined by |, parent's id or None, definition or None)}."""

    def write(concepts):
        lines = ["@prefix skos: <http://www.w3.org/2004/02/skos/core#> .", "@prefix : <urn:x:> .", "# mine"]
        for id, (labels, parent, definition) in concepts.items():
            preferred, *others = labels.split("|")
            facts = ["a skos:Concept", f'skos:prefLabel "{preferred}"@en']
            facts += [f'skos:altLabel "{label}"@en' for label in others]
            facts += [f"skos:broader :{parent}"] * bool(parent)
            facts += [f'skos:definition "{definition}"@en'] * bool(definition)
            lines.append(f":{id} {' ; '.join(facts)} .")
        return written("mine.ttl", "\n".join(lines) + "\n")

    return write
