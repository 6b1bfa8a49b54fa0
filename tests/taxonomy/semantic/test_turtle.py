import pytest

from kindof.errors import KindofError
from kindof.taxonomy.edits import Add, Create, Drop
from kindof.taxonomy.graph import Text

HEAD = """\
@prefix : <x:> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix iso: <http://purl.org/iso25964/skos-thes#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
"""
THESAURUS = f"""{HEAD}
:pantry a skos:ConceptScheme ;
  skos:hasTopConcept :c01, :c04 .

:c01 a skos:Concept ;
  skos:altLabel "fare"@en ;
  skos:prefLabel "food"@en, "comida"@es ;
  skos:scopeNote "Not drinks."@en, "Lo que se come."@es ;
  skos:definition "What is eaten."@en ;
  skos:narrower :c02, :c03 ;
  skos:topConceptOf :pantry .

# Dairy
:c02 a skos:Concept ;
  skos:broader :c01 ;
  skos:inScheme :pantry ;
  skos:prefLabel "cheese"@en . # checked

:c03 a skos:Concept ;
  skos:prefLabel "brie"@en ;
  skos:broader :c01 .

:c04 a skos:Concept ;
  skos:topConceptOf :pantry ;
  skos:prefLabel "bread"@en .
"""


def test_concepts_have_their_labels_and_one_link_a_pair(opened):
    taxonomy = opened("t.ttl", THESAURUS).taxonomy
    assert list(taxonomy.nodes) == ["x:c01", "x:c02", "x:c03", "x:c04"]
    assert taxonomy.nodes["x:c01"].labels == (Text("food", "en"), Text("comida", "es"), Text("fare", "en"))
    assert taxonomy.nodes["x:c01"].definitions == (
        Text("What is eaten.", "en"),
        Text("Lo que se come.", "es"),
    )
    assert [link[:3] for link in taxonomy.links] == [
        ("x:c02", "x:c01", "broader"),
        ("x:c03", "x:c01", "broader"),
    ]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_link_has_the_line_that_first_states_it(opened, newline):
    text = f"""{HEAD}:a skos:note '''{"long " * 5000}
      note''' ; skos:broader :b,
        :c
      .
    # :d skos:broader :a .
    :b skos:narrower :a, <x:d>."""
    links = opened("t.ttl", text.replace("\n", newline)).taxonomy.links
    assert [(*link[:2], link.line) for link in links] == [
        ("x:a", "x:b", 8),
        ("x:a", "x:c", 9),
        ("x:d", "x:b", 12),
    ]


def test_moving_a_concept_keeps_the_inverses_in_step(opened, diff):
    assert diff(opened("t.ttl", THESAURUS), Drop("x:c03", "x:c01"), Add("x:c03", "x:c02")) == [
        "-  skos:narrower :c02, :c03 ;",
        "+  skos:narrower :c02 ;",
        "+  skos:narrower :c03 ;",
        "-  skos:broader :c01 .",
        "+  skos:broader :c02 .",
    ]


def test_a_top_concept_that_gains_a_parent_stays_in_its_scheme(opened, diff):
    assert diff(opened("t.ttl", THESAURUS), Add("x:c04", "x:c01")) == [
        "-  skos:hasTopConcept :c01, :c04 .",
        "+  skos:hasTopConcept :c01 .",
        "-  skos:narrower :c02, :c03 ;",
        "+  skos:narrower :c02, :c03, :c04 ;",
        "-  skos:topConceptOf :pantry ;",
        "+  skos:broader :c01 ;",
        "+  skos:inScheme :pantry ;",
    ]


def test_a_new_concept_takes_after_its_neighbours(opened):
    edited = opened("t.ttl", THESAURUS).edited([Create("n", 'a "blue"', "en"), Add("n", "x:c02")]).decode()
    assert edited.endswith(
        '\n:c05 a skos:Concept ;\n  skos:prefLabel "a \\"blue\\""@en ;\n'
        "  skos:inScheme :pantry ;\n  skos:broader :c02 .\n"
    )


def test_skos_xl_and_untagged_labels_are_read_and_imitated(opened):
    text = HEAD + ':soft-cheese a skos:Concept ; xl:prefLabel [ xl:literalForm "soft cheese" ] .\n'
    edited = opened("t.ttl", text).edited([Create("n", "Crème brie", "fr"), Add("n", "x:soft-cheese")])
    assert b"skos:prefLabel" not in edited
    assert [node[:2] for node in opened("u.ttl", edited).taxonomy.nodes.values()] == [
        ("x:soft-cheese", (Text("soft cheese"),)),
        ("x:creme-brie", (Text("Crème brie"),)),
    ]


def test_parts_instances_and_obsolete_terms_are_no_links(opened):
    text = """
    :brie skos:broader :cheese ; iso:broaderGeneric :cheese .
    :rind skos:broader :cheese . :cheese iso:narrowerPartitive :rind .
    :meaux skos:broader :brie ; iso:broaderInstantial :brie .
    :old a skos:Concept ; skos:broader :cheese ; owl:deprecated true .
    :Group rdfs:subClassOf skos:Collection .
    """
    taxonomy = opened("t.ttl", HEAD + text).taxonomy
    assert [link[:3] for link in taxonomy.links] == [("x:brie", "x:cheese", "is-a")]
    assert list(taxonomy.nodes) == ["x:brie", "x:cheese"]


def test_a_dropped_subclass_takes_its_annotation_and_leaves_restrictions(opened, diff):
    text = """
:SoftCheese a owl:Class ;
  rdfs:label "queijo mole"@pt ;
  rdfs:subClassOf :Food , [ a owl:Restriction ; owl:someValuesFrom :Milk ] , owl:Thing .
[ a owl:Axiom ; owl:annotatedSource :SoftCheese ; owl:annotatedProperty rdfs:subClassOf ;
  owl:annotatedTarget :Food ] .
"""
    document = opened("t.ttl", HEAD + text)
    assert document.taxonomy.nodes["x:SoftCheese"].names("en") == ["SoftCheese"]
    assert [line for line in diff(document, Drop("x:SoftCheese", "x:Food")) if line[0] == "+"] == [
        "+  rdfs:subClassOf [ a owl:Restriction ; owl:someValuesFrom :Milk ] , owl:Thing .",
        "+",
        "+:Food a owl:Class .",
    ]
    assert b"Axiom" not in document.edited([Drop("x:SoftCheese", "x:Food")])


def test_relative_ids_do_not_depend_on_the_path(opened, diff):
    document = opened("t.ttl", HEAD + "@prefix : <#> .\n<#Brie> a owl:Class ; rdfs:subClassOf :Cheese .\n")
    assert list(document.taxonomy.nodes) == ["#Brie", "#Cheese"]
    assert "+:BlueCheese a owl:Class ; " in diff(document, Create("n", "blue cheese", "en"))[1]


def test_n_triples_stay_one_to_a_line(opened, diff):
    broader = "<http://www.w3.org/2004/02/skos/core#broader>"
    document = opened("t.nt", f"<x:a> {broader} <x:b> .\n<x:b> {broader} <x:c> .")
    assert diff(document, Drop("x:a", "x:b"), Add("x:a", "x:c")) == [
        f"-<x:a> {broader} <x:b> .",
        f"+<x:a> {broader} <x:c> .",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD + ":a skos:broader nope:b .", r"t.ttl:7: not valid RDF: .*nope"),
        (b'<x:a> <x:b>\n"a\xf1o" .', "t.ttl:2: is not utf-8 text"),
        ("<x:a> <x:b> " + "<<( <x:a> <x:b> " * 2000, "more than 1000"),
        ("\n", "is empty"),
    ],
    ids=["prefix", "encoding", "nesting", "empty"],
)
def test_bad_files_are_refused_with_the_cause(opened, text, message):
    with pytest.raises(KindofError, match=message):
        opened("t.ttl", text)


def test_deep_brackets_need_no_recursion(opened):
    text = HEAD + ":a skos:broader :b ; :p " + "[ :p " * 5000 + "1" + " ]" * 5000 + " ."
    assert b"skos:broader" not in opened("t.ttl", text).edited([Drop("x:a", "x:b")])


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("owl:Ontology", b"rdfs:subClassOf <http://x/o#food>"),
        ("skos:ConceptScheme", b"skos:topConceptOf <http://x/o>"),
    ],
)
def test_a_file_with_no_concept_yet_gets_them_in_its_own_vocabulary(opened, kind, expected):
    edits = [Create("f", "food", "en"), Create("b", "brie", "en"), Add("b", "f")]
    assert expected in opened("t.ttl", f"{HEAD}<http://x/o> a {kind} .").edited(edits)


def test_a_local_name_serves_as_a_label_unless_it_is_a_code(opened):
    text = "".join(
        f':{name} a owl:Class ; rdfs:label "queijo"@pt .' for name in ("Cheese2", "PAN_0001", "Q5")
    )
    nodes = opened("t.ttl", HEAD + text).taxonomy.nodes
    assert [node.names("en") for node in nodes.values()] == [["Cheese2"], [], []]
