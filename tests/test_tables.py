import csv
import gzip
import json

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kindof import KindofError
from kindof.tables import check_extension, read_table, read_terms, write_table
from kindof.tables.text import clean, clean_all

COLUMNS = {"term": ["término"], "verdict": []}


def saved(folder, name, text, encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


@pytest.mark.parametrize(
    ("name", "text", "terms"),
    [
        ("a.txt", "blue cheese\nNA\n\nnull\nNA\n brie ", ["blue cheese", "NA", "null", "NA", " brie "]),
        ("a.txt", "word\nterm\n", ["word", "term"]),
        ("a.txt", "blue cheese\nterm\n", ["blue cheese", "term"]),
        ("a.txt", "a,b\nc,d\n", ["a,b", "c,d"]),
        ("a.txt", '5" disk\n"Heroes"\n', ['5" disk', '"Heroes"']),
        ("a.txt", "Término\r\nbrie\r\n", ["brie"]),
        ("a.txt", "Our new terms\n\nterm\nbrie\n", ["brie"]),
        ("a.txt", "", []),
        ("a.csv", "1,2-dichloroethane\nN,N-dimethylamine\n", ["1,2-dichloroethane", "N,N-dimethylamine"]),
        ("a.csv", '"1,2-dichloroethane"\n"cheese, blue"\n', ["1,2-dichloroethane", "cheese, blue"]),
        ("a.csv", "brie,3\nfeta,4\n", ["brie", "feta"]),
        ("a.csv", "n;Terme\n1;brie\n2;feta\n", ["brie", "feta"]),
        ("a.csv", "term,\nbrie,\n", ["brie"]),
        ("a.tsv", "1\tbrie\n2\tfeta\n", ["brie", "feta"]),
    ],
)
def test_term_lists(tmp_path, name, text, terms):
    assert read_terms(saved(tmp_path, name, text)) == terms


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("terms", [["piña", "niño"], ["año", "pâté"], ["plain"] * 50_000 + ["rosé"]])
def test_encodings(tmp_path, encoding, terms):
    assert read_terms(saved(tmp_path, "a.txt", "\n".join(terms), encoding)) == terms


def test_mixed_encodings_are_refused(tmp_path):
    (tmp_path / "a.txt").write_bytes("año\n".encode("cp1252") + "piña\n".encode())
    with pytest.raises(KindofError, match=":2: this line is UTF-8"):
        read_terms(tmp_path / "a.txt")


@given(st.lists(st.text("a é\u0301\u00a0\u200b\t", max_size=3), max_size=3))
def test_cleaning_a_column_is_cleaning_each_cell(texts):
    assert clean_all(texts) == [clean(text) for text in texts]


def test_compressed_and_truncated(tmp_path):
    path = tmp_path / "a.txt.gz"
    path.write_bytes(gzip.compress(b"brie\n"))
    assert read_terms(path) == ["brie"]
    path.write_bytes(path.read_bytes()[:-6])
    with pytest.raises(KindofError, match="cannot read"):
        read_terms(path)


def test_rows_know_their_lines(tmp_path):
    path = saved(tmp_path, "a.csv", 'Review\n\nVERDICT;x;Termino\nkeep;"two\nlines";brie\n;;\ndrop;;feta \n')
    assert read_table(path, COLUMNS) == [
        (4, {"term": "brie", "verdict": "keep"}),
        (7, {"term": "feta ", "verdict": "drop"}),
    ]


def test_optional_columns_and_headers(tmp_path):
    assert read_table(saved(tmp_path, "a.tsv", "term\nbrie\n"), COLUMNS, optional=["verdict"]) == [
        (2, {"term": "brie"})
    ]
    assert read_table(saved(tmp_path, "b.tsv", "brie\tkeep\n"), COLUMNS, headerless=True) == [
        (1, {"term": "brie", "verdict": "keep"})
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("term,x\na,b\n", "a.csv:1: the header has no column named 'verdict'"),
        ("term,verdict,Term\na,b,c\n", "a.csv:1: two columns"),
        ('term,verdict\na,b\n"c,d\ne,f\n', "a.csv:3: a quote"),
        ("", "a.csv: is empty"),
        ("PK\x03\x04 broken", "not a usable .xlsx"),
    ],
)
def test_refusals_name_the_cause(tmp_path, text, message):
    with pytest.raises(KindofError, match=message):
        read_table(saved(tmp_path, "a.csv", text), COLUMNS)


@given(st.lists(st.text("=+-@'\", ;añ", min_size=1).filter(str.strip), max_size=5))
@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_cells_come_back_as_written(tmp_path_factory, extension, terms):
    path = tmp_path_factory.getbasetemp() / f"cells.{extension}"
    write_table(path, list(COLUMNS), [[term, term] for term in terms])
    assert [list(row.cells.values()) for row in read_table(path, COLUMNS)] == [[term] * 2 for term in terms]


def test_no_cell_becomes_a_formula(tmp_path):
    for name in "a.csv", "a.xlsx":
        write_table(tmp_path / name, ["term", "score"], [["=1+1", -0.5]])
    assert list(csv.reader((tmp_path / "a.csv").read_text().splitlines()))[1] == ["'=1+1", "-0.5"]
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active[2]
    assert [(cell.value, cell.data_type) for cell in cells] == [("=1+1", "s"), (-0.5, "n")]


def test_tsv_and_json(tmp_path):
    for name in "a.tsv", "a.json", "a.jsonl":
        write_table(tmp_path / name, ["term", "score"], iter([['5"\tdisk\r\n=', None]]))
    assert (tmp_path / "a.tsv").read_text() == 'term\tscore\n5" disk =\t\n'
    record = {"term": '5"\tdisk\r\n=', "score": None}
    assert json.loads((tmp_path / "a.json").read_text()) == [record]
    assert json.loads((tmp_path / "a.jsonl").read_text()) == record


@pytest.mark.parametrize("name", ["a.doc", "absent/a.tsv"])
def test_bad_names_are_refused_early(tmp_path, name):
    with pytest.raises(KindofError):
        check_extension(tmp_path / name)


@pytest.mark.parametrize(
    "head",
    [
        "",
        "Code\tDrug\n",
        "Formulary 2027\n\nCode\tDrug\n",
        "Code\tDrug name\n",
        "Código\tNombre del fármaco\n",
    ],
)
def test_a_column_of_codes_is_not_taken_for_the_terms(tmp_path, head):
    path = tmp_path / "drugs.tsv"
    path.write_text(head + "D001\taspirin\nJ01CA04\tamoxicillin\nD003\tcodeine\n", encoding="utf-8")
    assert read_terms(path) == ["aspirin", "amoxicillin", "codeine"]


def test_terms_with_digits_are_not_codes(tmp_path):
    path = tmp_path / "terms.tsv"
    path.write_text("B12\ta vitamin\nTP53\ta gene\n", encoding="utf-8")
    assert read_terms(path) == ["B12", "TP53"]
