import gzip
import io
import sys
import zipfile

import pytest

from kindof.errors import KindofError


def test_json_lines(read):
    lines = '{"text": "Brie.\\r\\n\\nFeta.", "a": {"b": ["Fig.", "Yam."]}}\n\n{"text": null, "a": null}\n'
    assert read("a.jsonl", lines) == "Brie.\nFeta.\n\n"
    assert read("a.json", lines, field="a.b") == "Fig.\nYam.\n\n"
    assert read("a.jsonl", '{"score": NaN, "text": "Brie\\ud83d."}') == "Brie.\n\n"
    for content, field, message in [
        (lines, "body", "a.jsonl:1: has no field 'body'; name one of 'text', 'a'"),
        (lines, "a", "is not text"),
        (lines + '{"text": "cut', "text", "a.jsonl:4: is not a JSON object"),
        ('{"text": ' + "[" * 100_000, "text", "is not a JSON object"),
    ]:
        with pytest.raises(KindofError, match=message):
            read("a.jsonl", content, field=field)


def test_parquet(read):
    pyarrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    file = io.BytesIO()
    parquet.write_table(pyarrow.table({"id": [1, 2, 3], "body": ["Brie.", None, "Feta."]}), file)
    data = file.getvalue()
    assert read("a.parquet", data, field="body") == "Brie.\n\nFeta.\n\n"
    assert read("a.gz", gzip.compress(data), field="body") == "Brie.\n\nFeta.\n\n"
    with pytest.raises(KindofError, match="name one of 'id', 'body'"):
        read("a.parquet", data)
    with pytest.raises(KindofError, match="not a readable Parquet file"):
        read("a.parquet", data[:-10], field="body")


def test_a_missing_extra_is_named(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "lxml.etree", None)
    with pytest.raises(KindofError, match=r"a\.html needs the 'documents' extra"):
        read("a.html", "<p>Brie.")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_html(read, encoding):
    pytest.importorskip("lxml")
    page = (
        '<!DOCTYPE html><meta charset="windows-1252"><style>p {}</style><nav><p>Accueil</nav>'
        "<h1>Pâté</h1><p>Le <b>p</b>âté est\nune pr&eacute;paration<br>salée.<script>a<b</script>"
        "<p hidden>Non<ul><li>Un<li>Deux</ul>"
    )
    assert read("page", page.encode(encoding)) == "Pâté\nLe pâté est une préparation salée.\nUn\nDeux\n\n"


def docx(body, doctype=""):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("word/document.xml", f'{doctype}<w:document xmlns:w="w">{body}</w:document>')
    return file.getvalue()


def test_docx(read):
    pytest.importorskip("lxml")
    body = (
        "<w:p><w:r><w:t>Br</w:t></w:r><w:r><w:t>ie</w:t><w:tab/></w:r>"
        "<w:del><w:r><w:delText>burns</w:delText></w:r></w:del><w:ins><w:r><w:t>melts.</w:t></w:r></w:ins>"
        "</w:p><w:tbl><w:tr><w:tc><w:p><w:r><w:t>Feta</w:t></w:r></w:p></w:tc></w:tr></w:tbl>"
    )
    assert read("a.docx", docx(body)) == "Brie melts.\nFeta\n\n"
    with pytest.raises(KindofError, match="not a readable DOCX file"):
        read("a.docx", docx(body)[:-30])


def test_docx_entities_neither_read_files_nor_grow(read, tmp_path):
    pytest.importorskip("lxml")
    (tmp_path / "private").write_text("private")
    growing = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    for entities in [
        f'<!ENTITY e9 SYSTEM "{(tmp_path / "private").as_uri()}">',
        '<!ENTITY e0 "a">' + growing,
    ]:
        with pytest.raises(KindofError, match="DOCTYPE"):
            read("a.docx", docx("<w:p><w:t>&e9;</w:t></w:p>", f"<!DOCTYPE d [{entities}]>"))


def pdf(*lines):
    content = "BT /F 12 Tf 14 TL 50 700 Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"
    return (
        "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n"
        "2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj\n"
        "3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>>> endobj\n"
        f"4 0 obj <</Length {len(content)}>> stream\n{content}\nendstream endobj\ntrailer <</Root 1 0 R>>\n"
    )


def test_pdf(read, caplog):
    pytest.importorskip("pypdfium2")
    lines = [
        "Soft cheese",
        "Brie is a soft and very pale chee-",
        "se that is made from the milk of",
        "cows.",
        "7",
    ]
    expected = "Soft cheese\nBrie is a soft and very pale cheese that is made from the milk of cows.\n\n"
    assert read("a.pdf", pdf(*lines)) == expected
    assert read("scan.pdf", pdf()) == ""
    assert "scan.pdf: it has no text layer" in caplog.text
    with pytest.raises(KindofError, match="not a readable PDF file"):
        read("a.pdf", pdf(*lines)[:60])
