import pytest

from kindof import KindofError, read_taxonomy
from kindof.taxonomy.edits import Add, Create, Drop
from kindof.taxonomy.walk import descendants

NUMBERED = "# v1\n1 - Food\n2 - Food > Cheese\n3 - Food > Cheese > Brie\n9 - Drink\n"
PLAIN = "Men > Hats > Caps\nWomen > Hats\n"


def load(folder, text):
    (folder / "a.txt").write_text(text)
    return read_taxonomy(folder / "a.txt")


@pytest.mark.parametrize(
    "text", [PLAIN, "Men>Hats>Caps\n\nwomen>Hats>\n", "Men  >  Hats >Caps\nWomen > Hats"]
)
def test_namesakes_stay_apart(tmp_path, text):
    assert load(tmp_path, text).taxonomy.parents == {
        "men > hats": ["men"],
        "men > hats > caps": ["men > hats"],
        "women > hats": ["women"],
    }


@pytest.mark.parametrize(
    ("text", "edits", "expected"),
    [
        (NUMBERED, [Drop("2", "1"), Add("2", "9")], NUMBERED.replace("Food >", "Drink >")),
        (NUMBERED, [Drop("2", "1")], NUMBERED.replace("Food > ", "")),
        (NUMBERED, [Add("3", "1")], NUMBERED + "3 - Food > Brie\n"),
        (NUMBERED, [Create("n", "Tea", "en"), Add("n", "9")], NUMBERED + "10 - Drink > Tea\n"),
        (PLAIN, [Drop("women > hats", "women")], "Men > Hats > Caps\nHats\nWomen\n"),
        (PLAIN, [Add("men > hats > caps", "women")], PLAIN + "Women > Caps\n"),
    ],
)
def test_edits(tmp_path, text, edits, expected):
    assert load(tmp_path, text).edited(edits).decode() == expected


@pytest.mark.parametrize(
    ("text", "edits", "message"),
    [
        (NUMBERED, [Add("1", "3")], "cycle"),
        (PLAIN, [Drop("men > hats", "men"), Drop("women > hats", "women")], "two nodes would be 'hats'"),
        (" > ".join("a" * 100_000), [], "200 levels"),
    ],
    ids=["cycle", "merge", "depth"],
)
def test_what_paths_cannot_say_is_refused(tmp_path, text, edits, message):
    with pytest.raises(KindofError, match=message):
        load(tmp_path, text).edited(edits)


@pytest.mark.parametrize("locale", ["en-US", "es-ES", "fr-FR"])
def test_moving_a_branch_of_a_real_catalogue(shared, locale):
    document = read_taxonomy(shared / f"formats/taxonomy/taxonomy-with-ids.{locale}.txt")
    before = document.data.splitlines()
    assert len(document.taxonomy.nodes) == len(before) - 1
    after = document.edited([Drop("2", "1"), Add("2", "412")]).splitlines()
    changed = {old.split()[0].decode() for old, new in zip(before, after, strict=True) if old != new}
    assert changed == {"2", *descendants(document.taxonomy, "2")}
