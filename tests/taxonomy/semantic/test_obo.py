import pytest

from kindof.errors import KindofError
from kindof.taxonomy.edits import Add, Create, Drop

PANTRY = r"""format-version: 1.4
ontology: pan

[Term]
id: PAN:001
name: cheese {source="us"} ! the root
namespace: dairy
alt_id: PAN:041
synonym: "curds" RELATED []
synonym: "fromage!" EXACT []
def: "Pressed \"curd\", \
often aged." [url:http\://x]

! A comment that ends in \
[Term]
id: PAN:002
name: crème\Wbrie \{soft\}
is_a: PAN:001 {is_inferred="true"} ! cheese
is_a: OTHER:9
is_a: PAN:003 {gci_relation="part_of", gci_filler="PAN:001"}

[Term]
id: PAN:003
name: rind
relationship: part_of PAN:001

[Term]
id: PAN:004
is_a: PAN:001
is_obsolete: true

[Typedef]
id: part_of
is_a: overlaps
"""


def test_terms_are_read_as_the_specification_spells_them(opened):
    taxonomy = opened("t.obo", PANTRY).taxonomy
    assert {id: node.names("en") for id, node in taxonomy.nodes.items()} == {
        "PAN:001": ["cheese", "fromage!", "curds"],
        "PAN:002": ["crème brie {soft}"],
        "PAN:003": ["rind"],
        "OTHER:9": [],
    }
    assert taxonomy.nodes["PAN:001"].glosses("en") == ['Pressed "curd", often aged.']
    assert [link[:4] for link in taxonomy.links] == [
        ("PAN:002", "PAN:001", "is-a", 18),
        ("PAN:002", "OTHER:9", "is-a", 19),
    ]


def test_a_new_term_skips_retired_ids_and_precedes_the_typedefs(opened):
    edits = [Create("n", "blue!", "en"), Add("n", "PAN:001"), Add("PAN:003", "n")]
    assert opened("t.obo", PANTRY).edited(edits).decode() == PANTRY.replace(
        "name: rind\n", "name: rind\nis_a: PAN:042 ! blue!\n"
    ).replace(
        "[Typedef]",
        "[Term]\nid: PAN:042\nname: blue\\!\nnamespace: dairy\nis_a: PAN:001 ! cheese\n\n[Typedef]",
    )


def test_a_drop_is_one_line(opened, diff):
    assert diff(opened("t.obo", PANTRY), Drop("PAN:002", "PAN:001")) == [
        '-is_a: PAN:001 {is_inferred="true"} ! cheese'
    ]


def test_a_windows_encoding_is_read_and_kept(opened):
    document = opened("t.obo", PANTRY.encode("cp1252"))
    assert document.taxonomy == opened("u.obo", PANTRY).taxonomy
    assert b"cr\xe8me" in document.edited([Drop("PAN:002", "OTHER:9")])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[Term]\nname: x\n", ":1: each term"),
        ("[Term]\nid: A:1\nis_a: ! x\n", ":3: 'is_a:'"),
        ("a\tb\n", ":1: not OBO"),
    ],
)
def test_bad_files_are_refused_with_the_line(opened, text, message):
    with pytest.raises(KindofError, match=message):
        opened("t.obo", text)
