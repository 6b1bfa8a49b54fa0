"""Refusals, notebooks, and sameness from run to run."""

import os
import subprocess
import sys

import pytest

import kindof
from kindof import KindofError
from kindof.cache import cached

SPANISH = ["queso", "manzana", "merluza", "zanahoria", "cuchara", "cerveza", "naranja", "pescado"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lang": "fr"}, "this index is in 'en', not 'fr'"),
        ({"method": "magic"}, "unknown method 'magic': choose from learned"),
        ({"without": ["gnus"]}, "no voter 'gnus': it has genus"),
        ({"parameters": {"kep": 1}}, "no parameter 'kep': it has keep"),
        *(({"parameters": {"keep": value}}, "keep takes a number") for value in ("much", "nan", -1, "")),
        ({"method": "paper2020", "encoder": "any"}, "no use for an encoder"),
        ({"index": None}, "the starter pack is switched off"),
        ({"index": None, "lang": "de", "starter": True}, "no starter pack for 'de'"),
        ({"index": "absent-index"}, "absent-index"),
        ({"decisions": "absent.jsonl"}, "absent.jsonl"),
        ({"taxonomy": "absent.tsv"}, "absent.tsv"),
        ({"taxonomy": [(term, "alimento") for term in SPANISH]}, "look like 'es', not 'en'"),
    ],
    ids=str,
)
def test_a_bad_request_gets_one_line(bench, options, message):
    with pytest.raises(KindofError, match=message) as caught:
        bench(**options)
    assert "\n" not in str(caught.value)


def test_other_refusals(bench, skos):
    with pytest.raises(KindofError, match="look like 'es', not 'en': say which with --lang"):
        kindof.place(SPANISH)
    path = skos({"q": ("queso", None, None)})
    path.write_text(path.read_text().replace("@en", "@es"))
    with pytest.raises(KindofError, match="no labels in 'en'; it has es"):
        bench(path)
    with pytest.raises(KindofError, match="top must be at least 1"):
        bench().place("brie", top=0)
    with pytest.raises(KindofError, match="a root needs a list of terms"):
        bench().build(root="food")
    for job in bench().place, bench().build, lambda terms: bench().explain(*terms):
        with pytest.raises(KindofError, match="not valid text"):
            job(["caf\udce9", "drink"])


def test_a_result_never_overwrites_its_taxonomy(bench, written):
    path = written("in.tsv", text := "hyponym\thypernym\nbrie\tcheese\n")
    path.with_name("link.tsv").symlink_to(path)
    for report in bench(path).prune(), bench(path).place("tomme"):
        for write in report.save, report.write_report:
            with pytest.raises(KindofError, match="already an input"):
                write(path.with_name("link.tsv"))
    assert path.read_text() == text


def test_a_notebook_shows_markup_as_text_and_only_the_first_rows(bench):
    html = bench([(f"<script>alert({number})</script>", "a&b") for number in range(60)]).prune()._repr_html_()
    assert "<script>" not in html and "&lt;script&gt;alert(0)" in html and "a&amp;b" in html
    assert html.count("<tr>") == 51 and "and 10 more" in html


def test_a_report_becomes_a_data_frame(bench, pantry, monkeypatch):
    pytest.importorskip("pandas")
    for report in bench(pantry).prune(), bench(pantry).place(["hake", ""]), bench().prune():
        frame = report.to_frame()
        assert tuple(frame.columns) == report.header and frame["score"].tolist() == [a.score for a in report]
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(KindofError, match="needs the 'frames' extra"):
        report.to_frame()


def answers(workbench):
    return [*workbench.prune().rows(), *workbench.place(["tomme", "hake", "whisk"], top=3).rows()]


def test_the_cache_changes_no_answer_whatever_its_state(bench, pairs, tmp_path, monkeypatch):
    monkeypatch.setattr("kindof.voters.examples.WORTH_CACHING", 0)
    monkeypatch.setenv("KINDOF_CACHE", str(folder := tmp_path / "cache"))
    cold = answers(bench(pairs))
    entries = {path: path.stat().st_ino for path in folder.iterdir()}
    assert answers(bench(pairs)) == cold
    assert len(entries) > 5 and entries == {path: path.stat().st_ino for path in folder.iterdir()}

    moved = [(child, "dish" if parent == "cheese" else parent) for child, parent in pairs]
    after_another = answers(bench(moved))
    for number, path in enumerate(folder.iterdir()):
        data = path.read_bytes()
        path.unlink()
        path.write_bytes([b"", data[: len(data) // 2], data[:-1] + b"?"][number % 3])
    assert answers(bench(pairs)) == cold

    monkeypatch.setenv("KINDOF_CACHE", str(path / "under a file"))
    assert answers(bench(moved)) == after_another != cold


def test_the_cache_lets_the_least_used_entries_go(tmp_path, monkeypatch):
    monkeypatch.setenv("KINDOF_CACHE", str(tmp_path))
    monkeypatch.setattr("kindof.cache._LIMIT", 0)
    (tmp_path / "mine.txt").write_text("not an entry")
    for name in "abc":
        cached(name, dict)
    assert sorted(path.suffix for path in tmp_path.iterdir()) == [".cache", ".txt"]


def test_batches_and_threads_change_no_verdict(bench, pairs, monkeypatch):
    whole = list(bench(pairs).prune().rows())
    monkeypatch.setattr("kindof.decide.learned._BATCH", 8)
    assert list(bench(pairs).prune().rows()) == whole


def test_the_order_of_the_rows_changes_no_verdict(bench, pairs):
    forwards, backwards = (bench(pairs[::step]).prune() for step in (1, -1))
    assert [found.score for found in forwards] == pytest.approx(
        [found.score for found in backwards][::-1], abs=0.02
    )


def test_two_processes_with_other_hash_seeds_and_blas_threads_agree(index, pantry):
    script = """if True:
        import sys, kindof
        bench = kindof.Workbench(sys.argv[1], index=sys.argv[2], starter=False)
        for result in bench.prune(), bench.place(["tomme", "whisk", "sea fish"], top=5), bench.build():
            print(*result.rows(), getattr(result, "edits", ""))
    """

    def run(number):
        changed = dict.fromkeys(["PYTHONHASHSEED", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"], number)
        return subprocess.check_output(
            [sys.executable, "-c", script, pantry, index], env=os.environ | changed
        )

    assert run("1") == run("2")
