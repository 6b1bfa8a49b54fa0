"""Whatever a file holds, reading it gives sound chunks or an error of one line."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kindof.corpus.readers import DICTIONARY_FORMATS, ReadOptions, list_files, read_corpus, read_dictionary
from kindof.errors import KindofError

WIKITEXT = "{{ }} [[ ]] {| |} | ''' = == * : ( ) . lang- convert File: <ref> </ref> <!-- &#0; &#xD800; &#13;"
SEEDS = {
    "text": "Brie is a cheese that is made from the milk of\ncows.\n",
    "mediawiki": "<mediawiki><page><title>A</title><text>A is a b.</text></page></mediawiki>",
    "wikiextractor": '<doc id="1" url="wiki" title="Brie">\nBrie is a cheese.\n</doc>\n',
    "jsonl": '{"text": "Brie is a cheese.", "title": "Brie", "url": "curid=1"}\n',
    "conllu": "# newdoc\n1\tFigs\tfig\tNOUN\t_\t_\t0\troot\t_\t_\n\n",
    "vertical": "<s>\nFigs\tNNS\tfig-n\nare\tVBP\tbe-v\n</s>\n",
    "table": "brie\tA cheese.\nfig\tA fruit.\n",
    "wiktextract": '{"word": "a", "lang_code": "en", "pos": "noun", "senses": [{"glosses": ["B."]}]}\n',
}
SIGNS = [b"\t", b"\n", b"\r", b" ", b'"', b"<", b">", b"-", b"|", b"\\u0000", b"&#9;", b"\xc3", b""]
EDITS = st.lists(
    st.tuples(st.integers(0, 110), st.integers(0, 4), st.sampled_from(SIGNS) | st.binary()), max_size=4
)


@pytest.mark.parametrize("name", SEEDS)
@given(edits=EDITS, told=st.booleans())
def test_damaged_files(read, name, edits, told):
    data = bytearray(SEEDS[name].encode())
    for start, length, replacement in edits:
        data[start : start + length] = replacement
    try:
        read("fuzzed", data, dictionary=name in DICTIONARY_FORMATS, format=name if told else None)
    except KindofError as error:
        assert "fuzzed" in str(error)
        assert "\n" not in str(error)


@given(st.lists(st.sampled_from([*WIKITEXT.split(), "\n", " ", "Brie", " is a "])))
def test_any_wikitext(read, parts):
    read(
        "fuzzed", SEEDS["mediawiki"].replace("A is a b.", f"<![CDATA[{''.join(parts).replace(']]>', '')} ]]>")
    )


def test_real_samples(shared):
    for path in list_files([shared / "formats/corpus"], lambda path, reason: pytest.fail(reason)):
        reader = read_dictionary if path.name.startswith("kaikki") else read_corpus
        kinds = {chunk.kind for chunk in reader(path, ReadOptions())}
        if path.parent.name in ("conllu", "vertical"):
            assert kinds == {"tagged"}
        else:
            assert kinds == ({"entries"} if reader is read_dictionary else {"text", "entries"})
