from pathlib import Path

import pytest
from click.testing import CliRunner
from pytest import approx

from kindof import KindofError
from kindof.cli.evaluate import command
from kindof.decide.results import Judgement
from kindof.evaluation import ablate, ablation, evaluate_pruning, plot

FILES = {
    "gold.csv": "Lista\nHipónimo;Hiperónimo;Correcto\nAtún;pez;Sí\nmero;pez;1\nsopa;pez;no\nred;pez;FALSO\n",
    "verdicts.tsv": "hyponym\thypernym\tverdict\tscore\natún\tpez\tkeep\t0,9\nmero\tpez\tunsure\t.5\n"
    "sopa\tpez\tkeep\t.7\nred\tpez\tdrop\t.1\n",
    "placed.tsv": "term\trank\thypernym\tscore\tcertainty\tchain\natún\t2\tlata\t.2\tlow\tlata\n"
    "atún\t1\ttúnido\t.9\thigh\ttúnido > pez\nmero\t1\tpescado\t.6\tlow\tpescado\n"
    "sopa\t1\tplato\t.8\thigh\tplato\nred\t1\t\t\t\t\n",
    "terms.tsv": "term\thypernyms\natún\tpez|lata\nsopa\tcaldo\nred\tmalla\n",
    "synonyms.tsv": "hypernym\taccepted\nPez\tpescado\n",
    "x.data.txt": "oak\tConcept\nThames\tEntity\n",
    "x.gold.txt": "tree\tplant\nriver\n",
    "x.txt": "wood\tPlant\ttree\n\n",
    "gold.taxo": "0\tgreen tea\ttea\n1\ttea\tdrink\n2\tcider\tdrink\n",
    "built.tsv": "hyponym\thypernym\nTea\tdrink\ntea\tdrink\ncider\tapple\n",
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="cp1252" if name == "gold.csv" else "utf-8")


def run(line):
    result = CliRunner().invoke(command, line.split(), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def rows(path):
    return [line.split("\t") for line in Path(path).read_text(encoding="utf-8").splitlines()[1:]]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("prune gold.csv verdicts.tsv", {"f1": 0.5, "auc": 0.75, "caught": 0.5, "lost": 0}),
        ("prune gold.csv verdicts.tsv --threshold 0.5", {"precision": 2 / 3, "recall": 1}),
        ("place gold.csv placed.tsv", {"precision": 1, "recall": 0.5, "high recall": 0.5, "placed": 0.75}),
        ("place gold.csv placed.tsv --synonyms synonyms.tsv", {"recall": 1, "low right": 1}),
        ("place terms.tsv placed.tsv", {"precision": 0.5, "recall": 1 / 3, "f1": 0.4}),
        ("place terms.tsv placed.tsv --direct", {"right": 0}),
        ("discovery terms.tsv placed.tsv", {"mrr": 0.5 / 3}),
        ("discovery x.gold.txt x.txt --data x.data.txt", {"mrr": 0.25, "p@3": 0.25, "concept map": 7 / 15}),
        ("edges gold.taxo built.tsv", {"f1": 0.4, "terms covered": 0.75, "substring baseline f1": 0.5}),
        ("wordnet gold.taxo built.tsv --category drink", {"our recall": 1 / 3, "wordnet's recall": 1}),
    ],
)
def test_figures_worked_by_hand(line, expected):
    run(f"{line} --report out.tsv")
    found = {f"{group} {name}".removeprefix("all "): value for _, group, name, value, *_ in rows("out.tsv")}
    assert {name: float(found[name]) for name in expected} == approx(expected, abs=1e-4)


def test_errors_plots_and_comparison():
    run("prune gold.csv verdicts.tsv --errors errors.tsv --report es.tsv --plot prune.png")
    assert [row[:2] for row in rows("errors.tsv")] == [["wrong", "sopa"], ["missed", "mero"]]
    assert Path("prune.png").read_bytes().startswith(b"\x89PNG")
    assert "es      0.500 [" in run("compare es.tsv --plot bars.svg")


def test_sheets_hide_certainty_and_come_back_as_precision():
    run("sample placed.tsv --out sheets --raters 2 --overlap 0.5 --format tsv")
    for sheet in Path("sheets").glob("rater-*"):
        assert len(rows(sheet)) == 3 and "high" not in sheet.read_text(encoding="utf-8")
        filled = "".join(f"{a}\t{b}\t{'non' if b == 'lata' else 'oui'}\n" for a, b, *_ in rows(sheet))
        sheet.write_text(f"hyponym\thypernym\tcorrect\n{filled}", encoding="utf-8")
    run("raters sheets --report out.tsv")
    found = {row[1]: row[3] for row in rows("out.tsv") if row[2] == "precision"}
    assert (found["all"], found["high"], found["low"]) == ("0.75", "1.0", "0.5")
    with pytest.raises(KindofError, match="may hold filled-in sheets"):
        run("sample placed.tsv --out sheets")


@pytest.mark.parametrize(
    ("gold", "line", "message"),
    [
        ("a\tb\t1\nA\tb\t0\n", "prune bad.tsv verdicts.tsv", "bad.tsv:2: line 1 judges this link otherwise"),
        ("a\tb\t-1\n", "prune bad.tsv verdicts.tsv", "bad.tsv:1: '-1' is no answer"),
        ("a\tb\t1\n", "prune bad.tsv verdicts.tsv", "none of the gold standard's links"),
        ("", "prune gold.csv verdicts.tsv --report gold.csv", "already an input"),
        ("oak,Concept\nThames,Entity\n", "discovery x.gold.txt x.txt --data bad.tsv", ":1: expected a term"),
        ("tree\n", "discovery bad.tsv x.txt --data x.data.txt", "has 1 lines, but x.data.txt has 2"),
    ],
)
def test_refusals(gold, line, message):
    Path("bad.tsv").write_text(gold)
    with pytest.raises(KindofError, match=message):
        run(line)


def test_ablation_leaves_out_the_least_missed_first(monkeypatch):
    class Bench:
        voters = ("strong", "idle", "weak")

        def __init__(self, without, taxonomy):
            known = {"strong": ["atún", "mero"], "weak": ["atún"], "idle": []}
            self.kept = {term for voter, terms in known.items() if voter not in without for term in terms}

        def prune(self):
            return [Judgement(term, "pez", "keep", 0.9) for term in self.kept]

    monkeypatch.setattr(ablation, "Workbench", Bench)
    found = ablate("gold.csv", "prune")
    assert found.by["left out"]["strong"]["change in f1"].value == approx(2 / 3 - 1)
    assert {name: row.counts["voters"] for name, row in found.by["also left out"].items()} == {
        "idle": 2,
        "weak": 1,
    }
    plot(found, "ablation.pdf")


def test_python_results_need_no_file():
    found = evaluate_pruning(
        "gold.csv", [Judgement("mero", "pescado", "keep", 0.8)], synonyms={"pez": ["pescado"]}
    )
    assert found.overall["recall"].value == 0.5
    assert "lack 3 of the 4" in str(found)
