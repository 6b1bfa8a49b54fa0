import io
import re
import zipfile

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.drawing.image import Image
from openpyxl.styles import Font
from PIL import Image as Picture

from kindof import KindofError, Taxonomy, read_taxonomy, write_taxonomy
from kindof.taxonomy.edits import Add, Create, Drop

WORKSHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def load(tmp_path):
    def load(text, name="a.tsv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_taxonomy(tmp_path / name)

    return load


def pairs(document):
    return [link[:2] for link in document.taxonomy.links]


@pytest.mark.parametrize("name", ["a.tsv", "a.csv", "a.txt"])
@pytest.mark.parametrize(
    "text",
    [
        "hyponym\thypernym\npiña\tfruit\nfruit\tfood\n",
        "piña\tfruit\rfruit\tfood",
        "piña,fruit\r\n\r\n,\r\nfruit,food\r\n",
        "sep=;\nhyponym;hypernym\npiña;fruit\nfruit;food\n",
        "\ufeffOur foods;;\n;;\nHiperónimo;nota;HIPONIMO\nfruit;a,b,c,d; pin\u0303a\nfood;;Fruit\u00a0\n",
        "Our foods\n\npiña|fruit\nfruit|food\n",
        '"hyponyme"\t"hyperonyme"\n"piña"\t"fruit"\n"fruit"\t"food"\n',
        "7\tpiña\tfruit\n8\tfruit\tfood\n",
        "child,parent\npiña,fruit\nchild,parent\nfruit,food\n",
    ],
)
def test_saved_any_way(load, name, text):
    document = load(text, name)
    assert pairs(document) == [("piña", "fruit"), ("fruit", "food")]
    assert len(document.taxonomy.nodes) == 3


def test_odd_terms_survive(load):
    rows = [
        ("NA", "null"),
        ("data,information", '5" disk'),
        ('"Weird', " Al "),
        ('end"', "#1"),
        ("term", "parent"),
    ]
    links = load("".join(f"{child}\t{parent}\n" for child, parent in rows)).taxonomy.links
    assert [(link.line, link.spelling) for link in links] == list(enumerate(rows, 1))


def test_a_spreadsheets_quotes_are_undone(load):
    assert pairs(load('"5"" disk"\tdisk\r\n"a, b"\tc\r\n')) == [('5" disk', "disk"), ("a, b", "c")]
    assert pairs(load('"a\tb"\tc\nc\td\n')) == [("a b", "c"), ("c", "d")]
    assert pairs(load('"Heroes"\talbum\n')) == [('"heroes"', "album")]


@pytest.mark.parametrize("parent", ["parent_id", "parent"])
def test_a_database_export(load, parent):
    document = load(f"id,name,{parent}\n1,music,NULL\n2,rock,1\n3,rock,\n", "a.csv")
    assert pairs(document) == [("2", "1")]
    edited = document.edited([Create("x", "punk", "en"), Add("x", "2")])
    assert edited == document.data + b"4,punk,2\n"


@pytest.mark.parametrize("parent", ["parent_id", "parent"])
@pytest.mark.parametrize(("none", "one"), [("", "1.0"), ("NaN", "1.0"), ("NA", "1")])
def test_a_data_frame_s_export(load, parent, none, one):
    document = load(f"id,name,{parent}\n1,music,{none}\n2,rock,{one}\n", "a.csv")
    assert pairs(document) == [("2", "1")] and len(document.taxonomy.nodes) == 2


def test_a_row_typed_without_ids_joins_the_others(load):
    document = load("hyponym,hypernym,hyponym_id,hypernym_id\nrock,music,2,1\npunk,Rock,,\n", "a.csv")
    assert pairs(document) == [("2", "1"), ("punk", "2")]


def test_definitions(load):
    nodes = load("terme\tparent\tdéfinition\nbrie\tfromage\tpâte molle\n").taxonomy.nodes
    assert (nodes["brie"].glosses("fr"), nodes["fromage"].glosses("fr")) == (["pâte molle"], [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("brie\nfeta\n", "one column"),
        ("child,parent\n1,2-dichloroethane,solvent\n", ":2: has 3 cells"),
        ('a,b\n"c,d\ne,f\n"g",h\n', ":2: a quote"),
        ("hyponym\tkind\nbrie\tcheese\n", ":1: the header needs"),
        ("brie\tcheese\nhyponym\thypernym\n", ":2: this header has rows of data above"),
    ],
)
def test_refusals(load, text, message):
    with pytest.raises(KindofError, match=message):
        load(text)


@pytest.mark.parametrize(
    ("rows", "edits", "expected"),
    [
        ("a;b;x\na;c;x\nb;c;\n", [Drop("a", "c")], "a;b;x\nb;c;\n"),
        ("a;b;x\na;c;y\nb;c;\n", [Drop("a", "c")], "a;b;x\na;;y\nb;c;\n"),
        ("a;b;x\n", [Drop("a", "b")], "a;;x\nb;;\n"),
        ('"A ";b;"x\ny"\nb;C;', [Drop("a", "b"), Add("a", "c")], '"A ";C;"x\ny"\nb;C;'),
        ("a;;x\nb;c;", [Add("a", "b"), Add("a", "c")], "a;b;x\nb;c;\na;c;"),
        ("a;b;\n", [Create("n", "=é;", "en"), Add("n", "b")], 'a;b;\n"\'=é;";b;\n'),
        ("a;b;\n", [Create("n", "B", "en"), Add("a", "n")], "a;b;\n"),
    ],
)
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("cp1252", "\r\n")])
def test_edits_touch_only_their_rows(load, rows, edits, expected, encoding, newline):
    top = "Catégories\n\nhyponym;hypernym;note\n"
    document = load((top + rows).replace("\n", newline), "a.csv", encoding)
    assert document.edited(edits) == (top + expected).replace("\n", newline).encode(encoding)


def test_a_term_that_the_encoding_lacks(load):
    with pytest.raises(KindofError, match="save it as UTF-8"):
        load("piña\tfruit\n", encoding="cp1252").edited([Create("n", "β-carotene", "en")])


def test_taxo_rows_are_numbered_on(load):
    assert load("7\ta\tb\n", "a.taxo").edited([Add("b", "a")]) == b"7\ta\tb\n8\tb\ta\n"


def test_other_columns_follow_into_other_tables(load, tmp_path):
    load("Title\nnote,child,parent\nsoft,brie,cheese\n", "a.csv").save(tmp_path / "b.xlsx")
    read_taxonomy(tmp_path / "b.xlsx").save(tmp_path / "c.tsv")
    assert (tmp_path / "c.tsv").read_text() == "note\tchild\tparent\nsoft\tbrie\tcheese\n"


def test_a_workbook_keeps_its_sheets_and_formulas(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me", "first"])
    sheet = book.create_sheet("links")
    for row in ["hyponym", "hypernym", "n"], ["brie", "wine", "=LEN(A2)"], [747, "wine"], ["cheese", "food"]:
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    document = read_taxonomy(tmp_path / "a.xlsx")
    assert ("747", "wine") in pairs(document)
    document.save(tmp_path / "b.xlsx", [Drop("brie", "wine"), Add("brie", "cheese")])
    book = openpyxl.load_workbook(tmp_path / "b.xlsx")
    assert book.active["A1"].value == "Read me"
    assert [cell.value for cell in book["links"][2]] == ["brie", "cheese", "=LEN(A2)"]


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def illustrated(tmp_path):
    """A workbook with an image and a chart, whose worksheet's XML `respell` may alter."""

    def illustrated(respell=str):
        book = openpyxl.Workbook()
        sheet = book.active
        for row in ["hyponym", "hypernym", "n"], ["brie", "wine", "=LEN(B2)"], ["brie", "tool"], ["cheese"]:
            sheet.append(row)
        sheet["B2"].font, sheet.row_dimensions[2].height = Font(bold=True), 30
        Picture.new("RGB", (2, 2)).save(tmp_path / "logo.png")
        sheet.add_image(Image(tmp_path / "logo.png"), "E1")
        (chart := BarChart()).add_data(Reference(sheet, range_string="Sheet!C2:C4"))
        sheet.add_chart(chart, "E5")
        book.save(saved := io.BytesIO())
        with zipfile.ZipFile(tmp_path / "a.xlsx", "w") as archive:
            for name, content in parts(saved.getvalue()).items():
                if name == WORKSHEET:
                    content = respell(re.sub(r"</f><v\s*(/>|></v>)", "</f><v>4</v>", content.decode()))
                archive.writestr(name, content)
        return read_taxonomy(tmp_path / "a.xlsx")

    return illustrated


def without_references(xml):
    return re.sub(r' r="\w+"', "", xml)


def with_a_prefix(xml):
    return re.sub(r"<(/?)(?=\w+[\s/>])", r"<\1x:", xml).replace("xmlns=", "xmlns:x=")


@pytest.mark.parametrize("respell", [str, without_references, with_a_prefix])
def test_a_workbook_keeps_its_images_charts_and_styles(illustrated, respell):
    document, odd = illustrated(respell), "=1<2 & é"
    edits = [Drop("brie", "wine"), Drop("brie", "tool"), Add("brie", "cheese"), Create("n", odd, "en")]
    edited = document.edited([*edits, Add("cheese", "n"), Add("wine", "n"), Add("tool", "n")])
    before, after = parts(document.data), parts(edited)
    assert {"xl/media/image1.png", "xl/charts/chart1.xml"} <= before.keys() == after.keys()
    assert {name for name in before if before[name] != after[name]} <= {WORKSHEET, "xl/workbook.xml"}
    sheet = openpyxl.load_workbook(io.BytesIO(edited)).active
    assert list(sheet.values)[1:] == [
        ("brie", "cheese", "=LEN(B2)"),
        (None, None, None),
        ("cheese", odd, None),
        ("wine", odd, None),
        ("tool", odd, None),
    ]
    assert (len(sheet._images), len(sheet._charts)) == (1, 1)
    assert (sheet["B2"].font.bold, sheet.row_dimensions[2].height, sheet["B4"].data_type) == (True, 30, "s")


def test_computed_terms_are_edited_only_into_another_table(illustrated, tmp_path):
    computed = '<c r="B2" t="str"><f>LOWER("WINE")</f><v>wine</v></c>'
    document = illustrated(lambda xml: re.sub('<c r="B2".*?</c>', computed, xml))
    with pytest.raises(KindofError, match="write another format"):
        document.edited([Add("cheese", "tool")])
    document.save(tmp_path / "b.tsv", [Add("cheese", "tool")])
    assert (
        tmp_path / "b.tsv"
    ).read_text() == "hyponym\thypernym\tn\nbrie\twine\t4\nbrie\ttool\t\ncheese\ttool\t\n"


def test_unnamed_columns_follow_into_a_csv_that_can_be_read(load, tmp_path):
    load("brie\tcheese\tsoft\n").save(tmp_path / "b.csv")
    assert pairs(read_taxonomy(tmp_path / "b.csv")) == [("brie", "cheese")]


def test_ids_are_written_only_for_namesakes(load, tmp_path):
    write_taxonomy(Taxonomy.from_pairs([("Brie", "cheese"), ("tofu", "")]), tmp_path / "b.tsv")
    assert (tmp_path / "b.tsv").read_text() == "hyponym\thypernym\nBrie\tcheese\ntofu\t\n"
    load("1 - music\n2 - music > rock\n3 - rock\n", "a.txt").save(tmp_path / "c.tsv")
    assert (tmp_path / "c.tsv").read_text().splitlines() == [
        "hyponym\thypernym\thyponym_id\thypernym_id",
        "rock\tmusic\t2\t1",
        "rock\t\t3\t",
    ]
