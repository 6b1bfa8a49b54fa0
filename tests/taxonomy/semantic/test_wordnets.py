import pytest

from kindof.errors import KindofError
from kindof.taxonomy.document import read_taxonomy
from kindof.taxonomy.edits import Add, Create, Drop
from kindof.taxonomy.graph import Text

LMF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
  <Lexicon id="p" label="Pantry" language="es" email="" license="" version="1">
    <LexicalEntry id="p-vianda-n">
      <Lemma writtenForm="vianda" partOfSpeech="n"/>
      <Sense id="s1" synset="p-001-n"/>
    </LexicalEntry>
    <LexicalEntry id="p-comida-n">
      <Lemma writtenForm="comida" partOfSpeech="n"/>
      <Sense id="s2" synset="p-001-n"/>
    </LexicalEntry>
    <Synset id="p-001-n" ili="" partOfSpeech="n" members="s2 s1" lexfile="noun.food">
      <Definition>lo que se come</Definition>
      <SynsetRelation relType="hyponym" target="p-002-n"/> <!-- queso -->
      <Example>Hay comida.</Example>
    </Synset>
    <Synset id="p-002-n" ili="" partOfSpeech="n" members="s1">
      <SynsetRelation relType="hypernym" target="p-001-n"/> <!-- comida -->
      <SynsetRelation relType="holo_part" target="p-001-n"/>
      <SynsetRelation relType="instance_hypernym" target="p-001-n"/>
    </Synset>
    <Synset id="p-003-v" ili="" partOfSpeech="v"/>
    <SyntacticBehaviour id="b" subcategorizationFrame="Alguien ----"/>
  </Lexicon>
</LexicalResource>
"""
NOUNS = """  1 A licence.
00000015 13 n 02 dairy_food 0 dairy 1 001 ~ 00000099 n 0000 | food made of milk; "dairy keeps badly"
00000099 13 n 01 curd 0 002 @ 00000015 n 0000 #p 00000015 n 0000 | soured milk
00000170 13 n 01 Big_Curd 0 001 @i 00000099 n 0000 | one curd
"""


def test_noun_synsets_are_read_with_their_members_in_order(opened):
    taxonomy = opened("t.xml", LMF).taxonomy
    assert list(taxonomy.nodes) == ["p-001-n", "p-002-n"]
    assert taxonomy.nodes["p-001-n"].labels == (Text("comida", "es"), Text("vianda", "es"))
    assert taxonomy.nodes["p-001-n"].glosses("es") == ["lo que se come"]
    assert [link[:4] for link in taxonomy.links] == [("p-002-n", "p-001-n", "is-a", 19)]


def test_a_drop_takes_both_directions_and_no_other_relation(opened, diff):
    assert diff(opened("t.xml", LMF), Drop("p-002-n", "p-001-n")) == [
        '-      <SynsetRelation relType="hyponym" target="p-002-n"/> <!-- queso -->',
        '-      <SynsetRelation relType="hypernym" target="p-001-n"/> <!-- comida -->',
    ]


def test_a_new_meaning_of_a_known_word_joins_its_entry(opened):
    edited = opened("t.xml", LMF).edited([Create("n", "comida", "es"), Add("n", "p-001-n")]).decode()
    additions = {
        '<Sense id="s2" synset="p-001-n"/>\n': '      <Sense id="p-comida-n-sense" synset="p-004-n"/>\n',
        "<!-- queso -->\n": '      <SynsetRelation relType="hyponym" target="p-004-n"/> <!-- comida -->\n',
        'partOfSpeech="v"/>\n': (
            '    <Synset id="p-004-n" ili="" partOfSpeech="n" members="p-comida-n-sense"'
            ' lexfile="noun.food">\n'
            '      <SynsetRelation relType="hypernym" target="p-001-n"/> <!-- comida, vianda -->\n'
            "    </Synset>\n"
        ),
    }
    expected = LMF
    for place, lines in additions.items():
        expected = expected.replace(place, place + lines)
    assert edited == expected


def test_a_database_folder_gives_nouns_and_their_hypernyms(tmp_path):
    (tmp_path / "data.noun").write_text(NOUNS)
    taxonomy = read_taxonomy(tmp_path).taxonomy
    assert taxonomy.nodes["00000015-n"].names("en") == ["dairy food", "dairy"]
    assert taxonomy.nodes["00000015-n"].glosses("en") == ["food made of milk"]
    assert taxonomy.parents == {"00000099-n": ["00000015-n"]}


def test_a_damaged_or_missing_database_is_refused(tmp_path):
    with pytest.raises(KindofError, match=r"no data\.noun"):
        read_taxonomy(tmp_path)
    (tmp_path / "data.noun").write_text(NOUNS.replace("002 @", "003 @"))
    with pytest.raises(KindofError, match=r"data\.noun:3: "):
        read_taxonomy(tmp_path)
