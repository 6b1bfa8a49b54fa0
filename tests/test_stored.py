"""Files that release 0.1.0 wrote. The index, starter pack and decisions are opened by their own tests."""

import re
import shutil
from pathlib import Path

import numpy as np

import kindof
from kindof.cache import CACHE
from kindof.decide import network, second_opinion
from kindof.decide.arrange import rounds
from kindof.evidence.encoder import Encoder
from kindof.review import import_sheet

STORED = Path(__file__).with_name("stored")
ARCHITECTURE = (STORED.parents[1] / "docs/architecture.md").read_text("utf-8")


def answers(judge):
    return judge.answers(judge.table([("head: phrase", np.ones(1))], 1))[0].tolist()


def test_the_manual_lists_every_store_and_every_example():
    source = "".join(path.read_text("utf-8") for path in Path(kindof.__file__).parent.rglob("*.py"))
    stores = re.findall(r'= Store\("(.+?)", (\d+)', source)
    assert stores
    assert not [kind for kind, version in stores if f"| {kind} | {version} |" not in ARCHITECTURE.lower()]
    assert not [path.name for path in STORED.iterdir() if f"`{path.name}" not in ARCHITECTURE]


def test_networks(monkeypatch):
    monkeypatch.setattr(network, "SHIPPED", STORED / "judge-1.bin")
    monkeypatch.setattr(second_opinion, "SHIPPED", STORED / "second-opinion-1.bin")
    monkeypatch.setattr(rounds, "SHIPPED", STORED / "arranger-1.bin")
    judge = network.shipped_network.__wrapped__()
    assert answers(judge) == [1, 3, 5, 7, 9]
    assert second_opinion.advised(judge, "tiny").heard == ["encoder: meaning"]
    assert list(map(answers, rounds.shipped_rounds.__wrapped__())) == [[1, 3], [1, 3]]


def test_caches(tmp_path, monkeypatch):
    assert CACHE.read(STORED / "cache-1.cache").arrays["log odds"].tolist() == [1.5]
    monkeypatch.setenv("KINDOF_CACHE", str(tmp_path))
    shutil.copy(STORED / "encoder-1-tiny.sqlite", tmp_path)
    assert Encoder("tiny", compute=None).vectors(["brie"]).tolist() == [[0.5, -0.25]]


def test_a_json_taxonomy():
    taxonomy = kindof.read_taxonomy(STORED / "taxonomy-1.json").taxonomy
    assert [link[:3] for link in taxonomy.links] == [("2", "1", "is-a"), ("3", "1", "broader")]
    assert taxonomy.nodes["2"].glosses("en") == ["a soft cheese"]


def test_a_filled_in_review_sheet(tmp_path):
    import_sheet(STORED / "sheet-1.tsv", STORED / "taxonomy-1.json", tmp_path / "decisions.jsonl")
    rulings = kindof.read_decisions(tmp_path / "decisions.jsonl").rulings
    assert rulings == {("3", "1"): False, ("3", "dish"): True, ("tomme", "1"): True}
