from types import SimpleNamespace

import openpyxl
import pytest

from kindof import KindofError, read_decisions, read_taxonomy
from kindof.decide.results import Judgement, Placement, Step
from kindof.review import Desk, Journal, export_sheet, import_sheet

THINGS = """hyponym\thypernym\thyponym_id\thypernym_id
cheese\tfood\t2\t1
dish\tfood\t3\t1
dish\ttableware\t4\t5
pizza\tcheese\t6\t2
calzone\tpizza\t7\t6
=1+1\tcheese\t8\t2
"""
DISH = Placement("pizza", 1, (Step("3", "dish"),), 0.9, "high")
DOUBTS = {
    "6": Judgement("pizza", "cheese", "drop", 0.1, "6", "2", DISH),
    "8": Judgement("=1+1", "cheese", "unsure", 0.4, "8", "2"),
}
BRIE = Placement("brie", 1, (Step("2", "cheese"), Step("1", "food")), 0.8, "high")
MOVED = {("6", "2"): False, ("6", "3"): True}


@pytest.fixture
def desk(tmp_path):
    (path := tmp_path / "things.tsv").write_text(THINGS)
    workbench = SimpleNamespace(
        taxonomy=read_taxonomy(path).taxonomy,
        lang="en",
        judge=lambda links, strict: [
            DOUBTS.get(link.child, Judgement("", "", "keep", 1, *link[:2])) for link in links
        ],
        place=lambda *_, top: [BRIE],
    )
    desk = Desk(workbench, Journal(tmp_path / "decisions.jsonl"), path)
    desk.ask(["brie"])
    return desk


@pytest.fixture
def sheet(desk, tmp_path):
    export_sheet(desk, path := tmp_path / "sheet.xlsx")
    return path


def imported(sheet, desk, **cells):
    book = openpyxl.load_workbook(sheet)
    for name, value in cells.items():
        book.active[name] = value
    book.save(sheet)
    import_sheet(sheet, desk.source, desk.journal.path)
    return read_decisions(desk.journal.path).rulings


def test_rows_are_worst_first_and_labels_are_not_formulas(sheet):
    column = openpyxl.load_workbook(sheet).active["B"][1:]
    assert [(cell.value, cell.data_type) for cell in column] == [("pizza", "s"), ("=1+1", "s"), ("brie", "s")]


@pytest.mark.parametrize(
    ("cells", "rulings"),
    [
        ({}, {}),
        ({"A2": "Reject ", "A3": "defer", "A4": "Sí"}, {("6", "2"): False, ("brie", "2"): True}),
        ({"A2": "move"}, MOVED),
        ({"D2": "Dish"}, MOVED),
        ({"A2": "non", "D2": 3}, MOVED),
        ({"D4": "FOOD"}, {("brie", "2"): False, ("brie", "1"): True}),
    ],
)
def test_answers_as_people_write_them(sheet, desk, cells, rulings):
    assert imported(sheet, desk, **cells) == rulings
    assert import_sheet(sheet, desk.source, desk.journal.path) == []


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"A4": "maybe"}, ":4: 'maybe' is no decision"),
        ({"A4": "move"}, ":4: name the new parent"),
        ({"A4": "accept", "D4": "food"}, "clear one of the two"),
        ({"A4": "accept", "C4": "food"}, "use the 'new parent' column"),
        ({"A4": "accept", "N4": None}, "key is missing"),
        ({"D4": "chese"}, "not in the taxonomy"),
        ({"D4": "dish"}, r"3 \(dish > food\), 4 \(dish > tableware\)"),
        ({"D2": "calzone"}, ":2: .* would make a cycle"),
    ],
)
def test_one_bad_row_is_named_and_nothing_is_recorded(sheet, desk, cells, message):
    with pytest.raises(KindofError, match=message):
        imported(sheet, desk, A3="accept", **cells)
    assert not desk.journal.read().entries


def test_a_comment_is_kept_and_unsettles_nothing(sheet, desk):
    assert imported(sheet, desk, A2="move", M4="ask Paris") == MOVED
    assert imported(sheet, desk, A2=None, M2="hmm") == MOVED
    assert [asked.decision.comment for asked in desk.presented(desk.queue(deferred=True))] == ["ask Paris"]


@pytest.mark.parametrize("extension", [".csv", ".tsv"])
def test_text_sheets_may_be_sorted(desk, tmp_path, extension):
    export_sheet(desk, path := tmp_path / f"sheet{extension}")
    header, *rows = path.read_text("utf-8").splitlines()
    path.write_text("\n".join([header, *(f"yes{row}" for row in reversed(rows))]), "utf-8")
    import_sheet(path, desk.source, desk.journal.path)
    assert desk.journal.read().rulings == {("6", "2"): True, ("8", "2"): True, ("brie", "2"): True}


def test_a_sheet_is_never_exported_over_another(sheet, desk):
    with pytest.raises(KindofError, match="may have been filled in"):
        export_sheet(desk, sheet)
