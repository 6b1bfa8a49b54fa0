import pytest

from kindof.errors import KindofError


def table(text):
    """Spaces for tabs and bars for line ends; structure lines stay as they are."""
    lines = [line.strip() for line in text.split("|")]
    return "".join(
        (line if line.startswith(("<", "#")) else line.replace(" ", "\t")) + "\n" for line in lines
    )


def conllu(position, form, lemma, upos, features="_"):
    return f"{position}\t{form}\t{lemma}\t{upos}\t_\t{features}\t_\t_\t_\t_\n"


def test_conllu(read):
    text = "".join(
        [
            "# newdoc id = a\n# text = Cuits au four\n",
            conllu(1, "Cuits", "cuire", "VERB", "Tense=Past|VerbForm=Part"),
            conllu("2-3", "au", "_", "_"),
            conllu(2, "à", "à", "ADP"),
            conllu(3, "le", "le", "DET"),
            conllu("3.1", "bon", "bon", "ADJ"),
            conllu(4, "four", "_", "NOUN"),
            "\n" + conllu(1, "Oh", "oh", "INTJ"),
            "\n# newdoc\n" + conllu(1, "10 000", "10 000", "NUM"),
        ]
    )
    first = table("Cuits cuire PARTICIPLE|à à ADP|le le DET|four four NOUN||Oh oh X||")
    assert read("a.conllu", text, "tagged") == first + "10 000\t10 000\tNUM\n\n\n"
    assert read("unnamed", text, "tagged") == read("a.conllu", text, "tagged")
    with pytest.raises(KindofError, match=r"a\.conllu:2: .* 10 tab-separated columns, not 2"):
        read("a.conllu", conllu(1, "Oh", "oh", "INTJ") + "2\tla")
    with pytest.raises(KindofError, match="'NN' is not a universal"):
        read("a.conllu", conllu(1, "brie", "brie", "NN"))


ENGLISH = "Figs fig NOUN|are be AUX|dried dry PARTICIPLE|. . PUNCT||"
SPANISH = "Los el DET|higos higo NOUN|son ser AUX|secados secar PARTICIPLE|. . PUNCT||"
FRENCH = "Les le DET|figues figue NOUN|sont être AUX|séchées sécher PARTICIPLE|. . PUNCT||"


@pytest.mark.parametrize(
    ("tokens", "expected"),
    [
        ("Figs NNS fig|are VBP be|dried VVN dry|. SENT .", ENGLISH),
        ("Figs fig NNS|are be VBP|dried dry VBN|. . .", ENGLISH),
        ("Figs figs NNS fig-n|are are VBP be-v|dried dried VVN dry-v|<g/>|. . SENT .-x", ENGLISH),
        ("Figs NOUN NNS fig|are AUX VBP be|dried VERB VBN dry|. PUNCT . <unknown>", ENGLISH),
        ("Los DA0MP0 el-x|higos NCMP000 higo-n|son VSIP3P0 ser-v|secados VMP00PM secar-v|. Fp .-x", SPANISH),
        ("Los ART el|higos NC higo|son VSfin ser|secados VLadj secar|. FS .", SPANISH),
        ("Les DET:ART le|figues NOM figue|sont VER:pres être|séchées VER:pper sécher|. SENT .", FRENCH),
        ("Les DA0CP0 le|figues NCFP000 figue|sont VSIP3P0 être|séchées VMP00PF sécher|. Fp .", FRENCH),
    ],
)
def test_vertical_columns_and_tagsets_are_worked_out(read, tokens, expected):
    assert read("a.xml", table(f'<doc id="1">|<p>|<s>|{tokens}|</s>|</p>|</doc>'), "tagged") == table(
        expected
    )


def test_vertical_signs_and_missing_sentence_tags(read):
    text = "a\tDT\ta\n<\tSYM\t<unknown>\n&amp;\tCC\t&amp;\n.\tSENT\t.\naxes\tNNS\taxe|axis\n"
    assert (
        read("a", text, "tagged") == "a\ta\tDET\n<\t<\tX\n&\t&\tCCONJ\n.\t.\tPUNCT\n\naxes\taxe\tNOUN\n\n\n"
    )


def test_vertical_options(read, tmp_path):
    text = table("<s>|1 Feigen Subst Feige|2 reifen Verb reifen|</s>")
    (tmp_path / "tags.toml").write_text("[tags]\nNOUN = 'Subst'\nVERB = 'Verb'\n")
    found = read("a.vert", text, "tagged", columns="id,word,tag,lemma", tagset=str(tmp_path / "tags.toml"))
    assert found == table("Feigen Feige NOUN|reifen reifen VERB||")
    assert read("a.vert", text, columns="id,word") == "Feigen reifen\n\n"
    for options, message in [
        ({}, "found no column of tags"),
        ({"tagset": "stts"}, "unknown tagset"),
        ({"columns": "1,2,3"}, "lists the columns in order"),
        ({"columns": "word,,,,tag"}, "has 4 tab-separated columns"),
    ]:
        with pytest.raises(KindofError, match=message):
            read("a.vert", text, **options)
