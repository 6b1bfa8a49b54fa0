from pathlib import Path

import pytest

from kindof import KindofError, read_decisions
from kindof.decisions.entries import Undo
from kindof.review import Decision, Decisions, Journal, Term

STORED = (Path(__file__).parents[1] / "stored" / "decisions-1.jsonl").read_bytes()
RULINGS = {("pizza", "cheese"): False, ("pizza", "dish"): True, ("brie", "soft cheese"): True}


def decision(action, hyponym="oak", hypernym="tree"):
    return Decision(action, Term(hyponym, hyponym), Term(hypernym, hypernym), "en")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "decisions.jsonl"


@pytest.mark.parametrize(
    "data",
    [STORED, STORED.rstrip(), b"\xef\xbb\xbf" + STORED.replace(b"\n", b"\r\n\r\n")],
    ids=["as stored", "no final newline", "saved by Notepad"],
)
def test_version_1_opens_and_is_only_added_to(path, data):
    path.write_bytes(data)
    assert read_decisions(path).rulings == RULINGS
    Journal(path).append([decision("accept")])
    assert path.read_bytes().startswith(data)
    assert read_decisions(path).rulings == RULINGS | {("oak", "tree"): True}


def test_a_line_cut_short_at_any_byte_is_passed_over_and_then_replaced(path):
    start = STORED.rstrip().rindex(b"\n") + 1
    for end in range(start, len(STORED) - 1):
        path.write_bytes(STORED[:end])
        assert len(read_decisions(path).entries) == 4
    Journal(path).append([added := decision("accept")])
    assert read_decisions(path).entries[4:] == (added,)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (STORED.replace(b'"reject"', b'"rejct"'), ":4: not a decision"),
        (STORED.replace(b'"defer"', b'"move"').rstrip(), ":6: not a decision: a move needs a chain"),
        (STORED.replace(b'"undo",', b'"undo"\n'), ":5: not a decision"),
        (STORED.replace(b'"version":1', b'"version":2'), "version 2"),
        (STORED.decode().encode("utf-16"), "not a UTF-8 decisions file"),
        (b"hyponym\thypernym\noak\ttree", "not a UTF-8 decisions file"),
    ],
    ids=["typo", "typo in the last line", "broken line", "newer", "UTF-16", "a taxonomy"],
)
def test_a_damaged_file_is_named_and_left_alone(path, data, message):
    path.write_bytes(data)
    with pytest.raises(KindofError, match=message):
        Journal(path)
    assert path.read_bytes() == data


def test_reading_a_missing_file_is_an_error(path):
    with pytest.raises(KindofError, match="cannot read decisions"):
        read_decisions(path)


def test_two_writers_see_each_other(path):
    one, other = Journal(path), Journal(path)
    one.append([decision("accept")])
    other.append([decision("reject", "elm")])
    assert one.read().rulings == other.read().rulings == {("oak", "tree"): True, ("elm", "tree"): False}


def test_the_last_decision_stands_and_undo_brings_back_the_one_before():
    first, second = decision("accept"), decision("reject")
    assert Decisions((first, second)).rulings == {("oak", "tree"): False}
    assert Decisions((first, second, Undo(second.id))).rulings == {("oak", "tree"): True}
    assert Decisions((first, decision("defer"))).rulings == {}
