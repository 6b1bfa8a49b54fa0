"""Any taxonomy, in any layout, under any edits. rdflib, obonet and wn say what the files mean."""

import contextlib
import io
import re
from pathlib import Path

import obonet
import pytest
import rdflib
import wn.lmf
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib import RDFS, SKOS

from kindof.errors import KindofError
from kindof.taxonomy import formats
from kindof.taxonomy.document import Document
from kindof.taxonomy.edits import Add, Create, Drop, apply_edits
from kindof.taxonomy.graph import Link, Node, Taxonomy, Text

FILES = {
    "t.ttl": "turtle",
    "t.owl.ttl": "turtle",
    "t.nt": "ntriples",
    "t.rdf": "rdfxml",
    "t.owl": "rdfxml",
    "t.obo": "obo",
    "t.xml": "lmf",
}
SYNTAXES = {"turtle": "turtle", "ntriples": "nt", "rdfxml": "xml"}
every_format = pytest.mark.parametrize("name", FILES)
texts = st.text("aB1é牛 \"'\\<>&#!{}[];,.:%-=@", min_size=1, max_size=8).map(str.strip).filter(bool)


@st.composite
def taxonomies(draw):
    ids = draw(st.lists(texts | st.just("http://x/a") | st.just("A:1"), min_size=1, max_size=5, unique=True))
    labels = st.lists(texts.map(lambda text: Text(text, "en")), min_size=1, max_size=2, unique=True).map(
        tuple
    )
    pairs = draw(st.lists(st.tuples(st.sampled_from(ids), st.sampled_from(ids)), max_size=8, unique=True))
    return Taxonomy(
        {id: Node(id, draw(labels), draw(labels)[1:]) for id in ids}, [Link(*pair) for pair in pairs]
    )


@st.composite
def edit_lists(draw, taxonomy):
    creates = [Create(f"new {n}", text, "en") for n, text in enumerate(draw(st.lists(texts, max_size=2)))]
    ids = st.sampled_from([*taxonomy.nodes, *(create.id for create in creates)] or ["absent"])
    adds = draw(st.lists(st.builds(Add, ids, ids), max_size=3 if taxonomy.nodes else 0))
    return creates + adds + [Drop(*link[:2]) for link in taxonomy.links if draw(st.booleans())]


@pytest.fixture(scope="module")
def oracle(tmp_path_factory):
    """The links of a file, by another implementation."""
    scratch = tmp_path_factory.mktemp("oracle") / "t.xml"

    def links(name, data):
        if FILES[name] == "obo":
            return set(obonet.read_obo(io.StringIO(data.decode())).edges())
        if FILES[name] == "lmf":
            scratch.write_bytes(data)
            [lexicon] = wn.lmf.load(scratch, progress_handler=None)["lexicons"]
            stated = [
                (s["id"], r["relType"], r["target"])
                for s in lexicon["synsets"]
                for r in s.get("relations", [])
            ]
            upward = {(child, parent) for child, kind, parent in stated if kind == "hypernym"}
            assert upward == {(child, parent) for parent, kind, child in stated if kind == "hyponym"}
            return upward
        graph = rdflib.Graph().parse(data=data, format=SYNTAXES[FILES[name]])
        return {(str(a), str(b)) for a, b in graph[: SKOS.broader | RDFS.subClassOf | ~SKOS.narrower]}

    return links


def document(name, data):
    return Document(Path(name), FILES[name], formats.load(FILES[name]).read(data, Path(name)), data)


def written(name, taxonomy):
    return formats.load(FILES[name]).write(taxonomy, Path(name), "en")


def pairs(taxonomy):
    return {link[:2] for link in taxonomy.links}


def check_edits(name, data, draw, oracle):
    """`edited` itself verifies that our reader finds the edits and no other change."""
    before = document(name, data)
    assert pairs(before.taxonomy) == oracle(name, data)
    edited = before.edited(draw(edit_lists(before.taxonomy)))
    assert pairs(document(name, edited).taxonomy) == oracle(name, edited)
    return edited


@every_format
@given(taxonomy=taxonomies(), data=st.data())
def test_what_is_written_reads_back_and_can_be_edited(name, oracle, taxonomy, data):
    found = document(name, written(name, taxonomy)).taxonomy
    ids = dict(zip(taxonomy.nodes, found.nodes, strict=True))
    assert pairs(found) == {(ids[child], ids[parent]) for child, parent in pairs(taxonomy)}
    for id, node in taxonomy.nodes.items():
        assert found.nodes[ids[id]].names("en") == node.names("en")
        assert found.nodes[ids[id]].glosses("en") == node.glosses("en")
    check_edits(name, written(name, taxonomy), data.draw, oracle)


@pytest.mark.parametrize(
    ("name", "layout"),
    [("t.ttl", "turtle"), ("t.ttl", "longturtle"), ("t.rdf", "xml"), ("t.rdf", "pretty-xml")],
)
@settings(max_examples=15)
@given(taxonomy=taxonomies(), data=st.data())
def test_layouts_of_another_writer_can_be_edited(name, layout, oracle, taxonomy, data):
    graph = rdflib.Graph().parse(data=written("t.nt", taxonomy), format="nt")
    check_edits(name, graph.serialize(format=layout, encoding="utf-8"), data.draw, oracle)


@st.composite
def typed_turtle(draw):
    """Turtle with comments between any two tokens, and strings that look like statements."""
    nodes = st.sampled_from([":a", ":b.c", "<http://x/a>", "<d>", r":e\,f", ":1", r"<\u0067>"])
    others = st.sampled_from(
        ['"x . # ;"@en', '""":a s:broader "" :d .\n"""', "'1'^^:t", "1.5e3", "2", "true", "[ :p ( :a [] ) ]"]
    )
    clauses = st.tuples(st.sampled_from(["s:broader", "s:narrower"]), st.lists(nodes, min_size=1, max_size=3))
    clauses |= st.tuples(st.just(":p"), st.lists(others, min_size=1, max_size=2))
    tokens = []
    for subject, said in draw(
        st.lists(st.tuples(nodes, st.lists(clauses, min_size=1, max_size=3)), max_size=4)
    ):
        tokens.append(subject)
        for predicate, objects in said:
            tokens += [predicate, *[token for value in objects for token in (",", value)][1:], ";"]
        tokens[-1:] = draw(st.sampled_from([["."], [";", "."]]))
    gaps = st.sampled_from([" ", " ", "\n", "\n\t", " # remark ; .\n"])
    head = f"BASE <http://x/>\n@prefix : <http://x/>.\nprefix s: <{SKOS}>\n"
    return (head + "".join(token + draw(gaps) for token in tokens)).encode()


@settings(max_examples=100)
@given(text=typed_turtle(), data=st.data())
def test_typed_turtle_keeps_its_comments_and_other_statements(oracle, text, data):
    edited = check_edits("t.ttl", text, data.draw, oracle)
    assert edited.count(b"# remark") == text.count(b"# remark")
    before, after = (rdflib.Graph().parse(data=each, format="turtle") for each in (text, edited))
    other = rdflib.URIRef("http://x/p")
    assert len(list(before[:other])) == len(list(after[:other]))


@every_format
@settings(max_examples=15)
@given(
    taxonomy=taxonomies(),
    encoding=st.sampled_from(["utf-8", "utf-16-le", "utf-16-be"]),
    newline=st.sampled_from(["\r\n", "\r"]),
    data=st.data(),
)
def test_line_endings_mark_and_encoding_are_kept(name, taxonomy, encoding, newline, data):
    def resaved(plain):
        return ("\ufeff" + plain.decode().rstrip("\n").replace("\n", newline)).encode(encoding)

    plain = document(name, written(name, taxonomy))
    other = document(name, resaved(plain.data))
    edits = data.draw(edit_lists(plain.taxonomy))
    assert other.taxonomy == plain.taxonomy
    assert other.edited(edits) == resaved(plain.edited(edits))


@every_format
@settings(max_examples=100)
@given(data=st.data())
def test_damaged_files_are_read_or_refused_in_one_line(name, data):
    nodes = {id: Node(id, (Text(id, "en"),), (Text("a kind", "en"),)) for id in "abc"}
    pieces = re.findall(rb"\w+|\W", written(name, Taxonomy(nodes, [Link("a", "b"), Link("b", "c")])))
    junk = st.sampled_from([*dict.fromkeys(pieces), b"\\", b"\xff", b"&", b"{", b"'", b"\0", b"%"])
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(pieces)))
        pieces[start : start + data.draw(st.integers(0, 4))] = data.draw(st.lists(junk, max_size=2))
    try:
        damaged = document(name, b"".join(pieces))
    except KindofError as error:
        assert "\n" not in str(error)
    else:
        with contextlib.suppress(KindofError):
            damaged.edited(data.draw(edit_lists(damaged.taxonomy)))


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("pizza.owl", "t.owl"),
        ("uo.obo", "t.obo"),
        ("unesco-thesaurus.ttl", "t.ttl"),
        ("wn-noun.Tops.xml", "t.xml"),
    ],
)
def test_real_files_take_many_edits_at_once(shared, file, name):
    real = document(name, (shared / "formats" / "taxonomy" / file).read_bytes())
    edits = []
    for n, link in enumerate(real.taxonomy.links[:200:2]):
        edits += [
            Drop(*link[:2]),
            Create(f"{n}", "a middle", "en"),
            Add(link.child, f"{n}"),
            Add(f"{n}", link.parent),
        ]
    found = document(name, real.edited(edits)).taxonomy
    assert len(found.links) == len(apply_edits(real.taxonomy, edits).links)
