"""The commands end to end, on the real engine and the starter packs."""

import subprocess
import sys
from contextlib import contextmanager

import httpx2
import pytest
from click.testing import CliRunner
from starlette.testclient import TestClient

from kindof.cli import kindof
from kindof.review import open_desk
from kindof.web.app import create_app

THINGS = "hyponym\thypernym\ndog\tanimal\noak\ttree\nviolin\tanimal\ninstrument\tthing\n"


@contextmanager
def serving(*arguments):
    """A client of `kindof serve`, which is then killed with no chance to tidy up."""
    command = [
        sys.executable,
        "-c",
        "from kindof.cli import main; main()",
        "serve",
        "--port",
        "0",
        *arguments,
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[2]
            assert url.startswith("http://127.0.0.1:")
            with httpx2.Client(base_url=url, timeout=300, trust_env=False) as client:
                yield client
        finally:
            server.kill()


def test_a_decision_survives_a_kill_and_later_runs_obey_it(tmp_path):
    (things := tmp_path / "things.tsv").write_text(THINGS)
    with serving(things) as client:
        [question] = client.get("/api/links", params={"id": "violin"}).json()
        client.post("/api/decisions", json={"question": question, "action": "move", "parent": "instrument"})

    def run(command, *options):
        result = CliRunner().invoke(kindof, [command, str(things), *map(str, options)])
        assert result.exit_code == 0, result.exception

    run("review", "--out", sheet := tmp_path / "sheet.tsv")
    assert "violin" not in sheet.read_text()
    run("prune", "--decisions", f"{things}.decisions.jsonl", "--report", report := tmp_path / "report.tsv")
    assert "violin\tanimal\tdrop" in report.read_text()
    run("apply", "--out", out := tmp_path / "out.tsv")
    assert out.read_text() == THINGS.replace("violin\tanimal", "violin\tinstrument")


@pytest.mark.parametrize(("options", "verdict"), [([], "unsure"), (["--strict"], "drop")])
def test_strict_lets_a_broader_link_be_dropped(tmp_path, options, verdict):
    pairs = [line.split("\t") for line in THINGS.splitlines()[1:]]
    (things := tmp_path / "things.ttl").write_text(
        "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n"
        + "".join(f'<x:{term}> skos:prefLabel "{term}" .\n' for pair in pairs for term in pair)
        + "".join(f"<x:{child}> skos:broader <x:{parent}> .\n" for child, parent in pairs)
    )
    CliRunner().invoke(
        kindof, ["review", str(things), "--out", str(sheet := tmp_path / "sheet.tsv"), *options]
    )
    [row] = [line.split("\t") for line in sheet.read_text().splitlines() if "violin" in line]
    with serving(things, *options) as client:
        [question] = client.get("/api/links", params={"id": "x:violin"}).json()
    assert row[6] == question["verdict"] == verdict


def test_verdicts_reached_node_by_node_are_those_of_prune(tmp_path, monkeypatch):
    monkeypatch.setattr("kindof.review.verdicts.BATCH", 1)
    (things := tmp_path / "things.tsv").write_text(THINGS + "beast\tanimal\nanimal\tbeast\n")
    desk = open_desk(things)
    piecemeal = [found for batch in desk.verdicts.batches() for found in batch]
    assert [(found.verdict, found.note) for found in piecemeal] == [
        (found.verdict, found.note) for found in desk.workbench.prune()
    ]


def test_with_no_arguments_each_starter_pack_has_its_own_pages_and_decisions(tmp_path, monkeypatch):
    monkeypatch.setattr("kindof.decisions.journal.user_data_path", lambda *_, **__: tmp_path)
    client = TestClient(create_app(open_desk(), packs=True), base_url="http://localhost")
    assert client.get("/api/search?q=cheese").json()[0]["label"] == "cheese"
    assert client.get("/es/api/search?q=arbol").json()[0]["label"] == "árbol"
    assert client.get("/es/api/term?id=no such node").status_code == 404
    assert sorted(path.name[:10] for path in tmp_path.glob("*.jsonl")) == ["starter-en", "starter-es"]
