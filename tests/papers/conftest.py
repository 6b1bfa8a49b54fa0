import random

import pytest

from kindof.decide.setting import Setting
from kindof.evidence.pool import Evidence
from kindof.indexing.build import index
from kindof.indexing.manifest import open_index
from kindof.language import load_language
from kindof.taxonomy.graph import Taxonomy

FIELDS = {
    "cheese": ("brie cheddar feta gouda stilton ricotta", "milk cream rind cellar bread salt"),
    "fish": ("trout salmon herring carp perch haddock", "river net fin bait pond salt"),
    "disease": (
        "gastritis colitis arthritis bronchitis hepatitis otitis",
        "fever nurse clinic pain ward milk",
    ),
    "weapon": ("sword dagger spear rifle pistol musket", "battle guard blade siege armour river"),
}
DEFINITIONS = """\
brie\tA soft cheese with a rind; a cheese of the north.
cheddar\tA hard cheese.
feta\tA white cheese kept in brine.
gouda\tA round cheese.
trout\tA fish of cold rivers.
salmon\tA large fish with pink flesh.
otitis\tA disease of the ear.
colitis\tA disease of the bowel.
hepatitis\tA disease of the liver.
"""


@pytest.fixture(scope="session")
def documents():
    """Lists of words, each its own lemma."""
    choose, lines = random.Random(1), []
    for kind, (members, company) in FIELDS.items():
        for member in members.split():
            for _ in range(choose.randint(8, 16)):
                words = [member, *choose.sample(company.split(), 3), *[kind][: choose.random() < 0.7]]
                choose.shuffle(words)
                lines.append("the " + " with the ".join(words))
    lines += ["the brie is a cheese", "the trout is a salmonid"] * 3 + ["the salmonid is a fish"] * 20
    lines += ["the carp is a cyprinid"] * 2 + ["the musket is a long gun", "the long road to the gun"] * 4
    lines += ["the blue cheese from the cellar", "the blue of the cheese"] * 5
    return [line.split() for line in lines]


@pytest.fixture(scope="session")
def tables(documents, tmp_path_factory):
    folder = tmp_path_factory.mktemp("papers")
    (folder / "text").mkdir()
    for number, words in enumerate(documents):
        (folder / "text" / f"{number:03}.txt").write_text(" ".join(words) + ".\n")
    (folder / "words.tsv").write_text(DEFINITIONS)
    index(folder / "text", dictionaries=folder / "words.tsv", out=folder / "index", threads=1)
    return open_index(folder / "index")[1]


@pytest.fixture(scope="session")
def evidence(tables):
    return Evidence(load_language("en")).pooled_with(tables).naming(["sheep cheese", "dairy food"])


@pytest.fixture(scope="session")
def links():
    """Four members of each field, with a second parent, a wrong link and a longer branch."""
    plain = [(member, kind) for kind, (members, _) in FIELDS.items() for member in members.split()[1:5]]
    others = [("salmon", "food"), ("feta", "dairy food"), ("rifle", "fish"), ("ricotta", "feta")]
    return [*plain, *others, ("stilton", "blue cheese"), ("blue cheese", "cheese")]


@pytest.fixture(scope="session")
def setting(evidence, links):
    return Setting(evidence, Taxonomy.from_pairs(links))
