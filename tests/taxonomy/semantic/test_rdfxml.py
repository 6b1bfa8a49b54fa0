import pytest
import rdflib

from kindof.errors import KindofError
from kindof.taxonomy.edits import Add, Create, Drop
from kindof.taxonomy.graph import Text


def rdf(body, prolog=""):
    return f"""{prolog}<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xml:base="http://x/o"
    xmlns:skos="http://www.w3.org/2004/02/skos/core#" xmlns:owl="http://www.w3.org/2002/07/owl#"
    xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">{body}</rdf:RDF>"""


ONTOLOGY = """
    <owl:Class rdf:ID="Food"/>
    <!-- Dairy -->
    <owl:Class rdf:about="#Brie">
        <rdfs:comment rdf:parseType="Literal">a <b>soft</b> cheese</rdfs:comment>
        <rdfs:subClassOf>
            <owl:Class rdf:about="#Food"/>
        </rdfs:subClassOf>
        <rdfs:subClassOf><owl:Restriction/></rdfs:subClassOf>
    </owl:Class>
"""
FOOD, BRIE = "http://x/o#Food", "http://x/o#Brie"


def test_named_subclasses_are_read_with_their_lines(opened):
    taxonomy = opened("t.owl", rdf(ONTOLOGY)).taxonomy
    assert [link[:4] for link in taxonomy.links] == [(BRIE, FOOD, "is-a", 8)]
    assert taxonomy.nodes[BRIE][1:] == ((Text("Brie"),), (Text("a soft cheese"),))


def test_edits_touch_only_their_elements(opened, diff):
    edits = Drop(BRIE, FOOD), Create("n", "R&D food", "en"), Add(FOOD, "n")
    assert sorted(diff(opened("t.owl", rdf(ONTOLOGY)), *edits)) == sorted(
        [
            '-    <owl:Class rdf:ID="Food"/>',
            '+    <owl:Class rdf:ID="Food">',
            '+        <rdfs:subClassOf rdf:resource="#RDFood"/>',
            "+    </owl:Class>",
            "-        <rdfs:subClassOf>",
            '-            <owl:Class rdf:about="#Food"/>',
            "-        </rdfs:subClassOf>",
            '+    <owl:Class rdf:about="#RDFood">',
            '+        <rdfs:label xml:lang="en">R&amp;D food</rdfs:label>',
            "+    </owl:Class>",
        ]
    )


def test_a_concept_described_within_a_dropped_link_keeps_all_it_had(opened):
    body = """
  <skos:Concept rdf:about="#Food" xml:lang="fr" xmlns:my="http://my/">
    <skos:narrower>
      <skos:Concept rdf:about="#Cheese" skos:prefLabel="fromage">
        <skos:narrower><skos:Concept rdf:about="#Brie"><my:note>mou</my:note></skos:Concept></skos:narrower>
      </skos:Concept>
    </skos:narrower>
  </skos:Concept>
"""
    document, cheese = opened("t.rdf", rdf(body)), "http://x/o#Cheese"
    edited = document.edited([Drop(cheese, FOOD), Drop(BRIE, cheese)])
    before, after = (set(rdflib.Graph().parse(data=data, format="xml")) for data in (document.data, edited))
    assert after == {triple for triple in before if triple[1] != rdflib.SKOS.narrower}


def test_a_declared_encoding_is_kept(opened):
    text = rdf(ONTOLOGY.replace("Dairy", "Lácteos"), '<?xml version="1.0" encoding="ISO-8859-1"?>\n')
    edited = opened("t.owl", text.encode("latin-1")).edited([Create("n", "œuf frío", "fr")])
    assert b"L\xe1cteos" in edited
    assert b">&#339;uf fr\xedo<" in edited


def test_entities_that_abbreviate_work_and_survive(opened):
    prolog = '<!DOCTYPE rdf:RDF [<!ENTITY site "http://x/"> <!ENTITY o "&site;o#">]>'
    document = opened("t.owl", rdf(ONTOLOGY.replace('"#', '"&o;'), prolog))
    assert document.taxonomy.parents == {BRIE: [FOOD]}
    assert b'about="&o;Brie"' in document.edited([Drop(BRIE, FOOD)])


LAUGHS = '<!ENTITY e0 "">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
CHAIN = '<!ENTITY e0 "x">' + "".join(f'<!ENTITY e{n + 1} "&e{n};">' for n in range(1500))


@pytest.mark.parametrize(
    ("doctype", "use", "message"),
    [
        ('[<!ENTITY e SYSTEM "{private}">]', "&e;", "not plain text"),
        ('[<!ENTITY % e SYSTEM "{private}"> %e;]', "", "not plain text"),
        ('SYSTEM "{private}"', "&e;", "not declared"),
        ('SYSTEM "{private}"', '<owl:Class rdf:about="&e;"/>', "not declared"),
        ('[<!ENTITY e "<a/>">]', "&e;", "not plain text"),
        ('[<!ENTITY e "&e;">]', "&e;", "before it is declared"),
        (f"[{LAUGHS}]", "&e12;", "would expand"),
        (f'[<!ENTITY e "{"x" * 10_000}">]', "&e;" * 10_000, "would expand"),
        (f"[{CHAIN}]", "&e1500;", "entities|would expand"),
        ("", "<a>" * 2000, "nested more than 1000"),
    ],
    ids=["file", "parameter", "dtd", "attribute", "markup", "loop", "laughs", "wide", "chain", "depth"],
)
def test_entities_reach_nothing_outside_and_cannot_grow(opened, tmp_path, doctype, use, message):
    private = tmp_path / "private.dtd"
    private.write_text('<!ENTITY e "private">')
    with pytest.raises(KindofError, match=message):
        opened("t.rdf", rdf(use, f"<!DOCTYPE rdf:RDF {doctype.format(private=private.as_uri())}>"))


def test_owl_xml_is_named_as_the_cause(opened):
    with pytest.raises(KindofError, match="save OWL/XML as RDF/XML"):
        opened("t.owl", '<Ontology xmlns="http://www.w3.org/2002/07/owl#"/>')


def test_a_base_with_spaces_as_old_editors_wrote_it_is_read(opened):
    text = rdf(ONTOLOGY).replace("http://x/o", "file:/My Files/o.owl")
    assert "file:/My Files/o.owl#Brie" in opened("t.owl", text).taxonomy.nodes
