"""The app and the static site as people use them, in headless Chromium."""

import openpyxl
import pytest

from kindof import read_decisions, read_taxonomy
from kindof.review import default_path
from kindof.web.browse import LIMITS
from kindof.web.site import write_site

expect = pytest.importorskip("playwright.sync_api", reason="the test extra is not installed").expect


def look_up(page, text):
    page.get_by_role("combobox", name="Search for a term").fill(text)
    page.keyboard.press("Enter")


def press(page, key, *, then):
    page.keyboard.press(key)
    expect(page.locator(".current h3")).to_have_text(then)


def download(page, button):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    return started.value


@pytest.mark.parametrize("edition", ["served", "static"])
def test_search_and_browse(page, server, food, tmp_path, monkeypatch, edition):
    monkeypatch.setitem(LIMITS, "page", 1)
    write_site(read_taxonomy(food).taxonomy, tmp_path / "food.html", "en")
    page.goto(server.url if edition == "served" else (tmp_path / "food.html").as_uri())
    page.get_by_role("button", name="1 more").last.click()
    page.get_by_role("button", name="dairy").click()
    expect(page.get_by_role("link", name="cheese")).to_be_visible()

    look_up(page, "CREME")
    expect(page.locator("h1")).to_have_text("crème fraîche")
    expect(page.locator(".chains li")).to_have_text(["food", "dairy", "crème fraîche"])
    look_up(page, "onerror")
    expect(page.locator("h1")).to_have_text("</script><img src=x onerror=alert(1)>")
    look_up(page, "egg")
    expect(page.locator(".chains .loop")).to_have_text("cycle: back to egg")


def test_evidence_and_an_unknown_term(page, server):
    page.goto(server.url + "#/term/pizza")
    expect(page.locator(".card blockquote p")).to_have_text("🍕 A <b>pizza</b> with cheese.")
    expect(page.locator(".card mark")).to_have_text(["pizza", "cheese"])
    expect(page.locator(".cooccurrence g.winner")).to_have_text("dish")

    look_up(page, "brie")
    expect(page.locator("h1")).to_have_text("brie")
    page.get_by_role("button", name="Accept").click()
    expect(page.locator(".decided")).to_contain_text("Accepted")
    page.get_by_label("Language of the interface").select_option("es")
    expect(page.locator(".decided")).to_contain_text("Aceptada")


def test_review_by_keyboard_then_restart_and_download(page, server, food):
    pizza, spoon = "Is pizza a kind of cheese?", "Is spoon a kind of soup?"
    page.goto(server.url + "#/review")
    expect(page.locator(".card")).to_contain_text("2 descendants")
    press(page, "a", then=spoon)
    press(page, "u", then=pizza)
    page.keyboard.press("p")
    page.keyboard.type("dish")
    press(page, "Enter", then=spoon)

    server.stop()
    page.keyboard.press("r")
    expect(page.get_by_role("status")).to_contain_text("not answering")
    server.start()
    page.reload()
    expect(page.locator(".queue li")).to_have_count(1)
    press(page, "d", then="Nothing to review here")
    assert read_decisions(default_path(food)).rulings == {("pizza", "cheese"): False, ("pizza", "dish"): True}

    page.get_by_role("link", name="Changes", exact=True).click()
    revised = download(page, "Revised taxonomy")
    assert revised.suggested_filename == "food-reviewed.tsv"
    assert revised.path().read_bytes() == food.read_bytes().replace(b"pizza\tcheese", b"pizza\tdish")
    assert "removed,pizza,cheese,2" in download(page, "List of changes").path().read_text("utf-8")


def test_a_pasted_list_goes_to_the_queue_and_through_a_spreadsheet(page, server, food, tmp_path):
    page.goto(server.url + "#/place")
    page.locator("textarea").fill("brie\t12\n\n zzz \n")
    page.get_by_role("button", name="Find their places").click()
    expect(page.locator("tbody th")).to_have_text(["brie", "zzz"])
    page.get_by_role("button", name="Add to the review queue").click()
    expect(page.locator(".queue li")).to_have_count(2)

    page.get_by_role("link", name="Changes", exact=True).click()
    download(page, "Export XLSX").save_as(sheet := tmp_path / "sheet.xlsx")
    book = openpyxl.load_workbook(sheet)
    next(row for row in book.active.rows if row[1].value == "brie")[0].value = "accept"
    book.save(sheet)
    page.locator("input[type=file]").set_input_files(sheet)
    expect(page.get_by_role("status")).to_have_text("1 decision recorded")
    assert read_decisions(default_path(food)).rulings == {("brie", "soft cheese"): True}
