"""Properties that hold of every format, on generated taxonomies and damaged files."""

import contextlib
import gzip
import json
import zipfile
from collections import Counter

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kindof import KindofError, Taxonomy, read_taxonomy, write_taxonomy
from kindof.tables import clean, fold, read_terms
from kindof.taxonomy.edits import Add, Create, Drop, apply_edits
from kindof.taxonomy.formats import table
from kindof.taxonomy.graph import Link, Node, Text

EXTENSIONS = ["tsv", "csv", "xlsx", "taxo", "txt", "json"]
FOOD = Taxonomy.from_pairs([("brie", "cheese"), ("cheese", "food"), ('5" <pie> & \\', "food")])
labels = st.text("abÉñß1 ,;|\"'=-#\\&", min_size=1, max_size=6).map(clean).filter(bool)


@st.composite
def taxonomies(draw, namesakes=False):
    """Acyclic: a child always comes after its parent."""
    names = draw(st.lists(labels, min_size=2, max_size=7, unique_by=None if namesakes else fold))
    possible = [(f"n{child}", f"n{parent}") for child in range(len(names)) for parent in range(child)]
    links = draw(st.lists(st.sampled_from(possible), min_size=1, max_size=8, unique=True))
    nodes = {f"n{number}": Node(f"n{number}", (Text(name),)) for number, name in enumerate(names)}
    return Taxonomy(nodes, [Link(*link) for link in links])


def reread(path):
    """A path list made of roots and commas alone is not told from a table."""
    return read_taxonomy(path, "paths" if path.suffix == ".txt" else None)


def named(taxonomy):
    names = {key: node.name("en") for key, node in taxonomy.nodes.items()}
    return Counter(names.values()), {(names[link.child], names[link.parent]) for link in taxonomy.links}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("round-trips")


@given(data=st.data())
@pytest.mark.parametrize("extension", EXTENSIONS)
def test_write_then_read(folder, extension, data):
    taxonomy = data.draw(taxonomies(namesakes=extension != "taxo"))
    write_taxonomy(taxonomy, folder / f"a.{extension}")
    assert named(reread(folder / f"a.{extension}").taxonomy) == named(taxonomy)


@given(taxonomy=taxonomies(), data=st.data())
@pytest.mark.parametrize("extension", EXTENSIONS)
def test_edit_then_read(folder, extension, taxonomy, data):
    write_taxonomy(taxonomy, folder / f"a.{extension}")
    document = reread(folder / f"a.{extension}")
    keys = {node.name("en"): key for key, node in document.taxonomy.nodes.items()}
    order = [keys[node.name("en")] for node in taxonomy.nodes.values()]
    order.insert(data.draw(st.integers(0, len(order))), "new")
    links = st.sampled_from([(child, parent) for end, child in enumerate(order) for parent in order[:end]])
    drops = st.sampled_from([Drop(*link[:2]) for link in document.taxonomy.links])
    edits = [Create("new", "tofu", "en"), *data.draw(st.lists(drops | links.map(lambda pair: Add(*pair))))]
    document.save(folder / f"b.{extension}", edits)
    names, pairs = named(reread(folder / f"b.{extension}").taxonomy)
    wanted_names, wanted_pairs = named(apply_edits(document.taxonomy, edits))
    assert (set(names), pairs) == (set(wanted_names), wanted_pairs)


@given(data=st.data())
@pytest.mark.parametrize("extension", EXTENSIONS)
def test_damage_is_read_or_refused(folder, extension, data):
    path = folder / f"damaged.{extension}"
    write_taxonomy(FOOD, path)
    content = bytearray(path.read_bytes())
    noise = st.binary(max_size=4) | st.sampled_from([b'"', b"\r", b"\n", b"\t", b">", b"[]", b"null", b"\0"])
    for percent, length, other in data.draw(
        st.lists(st.tuples(st.integers(0, 100), st.integers(0, 9), noise))
    ):
        start = percent * len(content) // 100
        content[start : start + length] = other
    path.write_bytes(content)
    with contextlib.suppress(KindofError):
        read_terms(path)
    with contextlib.suppress(KindofError):
        document = read_taxonomy(path)
        document.edited(
            [Create("\0", "tofu", "en"), *(Drop(*link[:2]) for link in document.taxonomy.links[:1])]
        )


def test_a_faulty_edit_is_never_saved(tmp_path, monkeypatch):
    write_taxonomy(FOOD, tmp_path / "a.tsv")
    monkeypatch.setattr(table, "edit", lambda data, path, edits: (data.replace(b"brie\tcheese\n", b""), {}))
    with pytest.raises(KindofError, match="'brie' would be lost"):
        read_taxonomy(tmp_path / "a.tsv").save(tmp_path / "b.tsv", [Drop("brie", "cheese")])
    assert not (tmp_path / "b.tsv").exists()


def test_the_input_is_never_overwritten(tmp_path):
    write_taxonomy(FOOD, tmp_path / "a.tsv")
    (tmp_path / "b.tsv").symlink_to("a.tsv")
    with pytest.raises(KindofError, match="already an input"):
        read_taxonomy(tmp_path / "a.tsv").save(tmp_path / "b.tsv")


def test_compression_follows_the_name(tmp_path):
    write_taxonomy(FOOD, tmp_path / "a.tsv.gz")
    assert read_taxonomy(tmp_path / "a.tsv.gz").data == gzip.decompress((tmp_path / "a.tsv.gz").read_bytes())


def test_json_keeps_the_users_keys_and_indent(tmp_path):
    root = {"owner": "us", "nodes": [{"id": 1, "label": "food", "sku": 7}], "links": []}
    (tmp_path / "a.json").write_text(json.dumps(root, indent=4))
    edited = read_taxonomy(tmp_path / "a.json").edited([Create("n", "brie", ""), Add("n", "1")])
    root["nodes"].append({"id": 2, "labels": ["brie"]})
    root["links"].append({"child": 2, "parent": 1})
    assert edited.decode() == json.dumps(root, indent=4) + "\n"


def test_graphml_loads_in_networkx(tmp_path):
    write_taxonomy(FOOD, tmp_path / "a.graphml")
    graph = nx.read_graphml(tmp_path / "a.graphml")
    assert {tuple(graph.nodes[end]["label"] for end in edge) for edge in graph.edges} == named(FOOD)[1]


def test_dot_labels_stay_text(tmp_path):
    write_taxonomy(FOOD, tmp_path / "a.dot")
    lines = (tmp_path / "a.dot").read_text().splitlines()
    assert {r'  n3 [label="5\" <pie> &amp; \\"];', "  n0 -> n1;"} <= set(lines)


def test_the_dump_gives_small_ids_to_frequent_nodes(tmp_path):
    write_taxonomy(FOOD, tmp_path / "a.zip", format="dump")
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert archive.read("nodes.tsv").startswith(b"id\tname\n1\tfood\n2\tcheese\n3\tbrie\n")
        assert archive.read("chains.csv") == b"1\n2,1\n3,2,1\n4,1\n"
