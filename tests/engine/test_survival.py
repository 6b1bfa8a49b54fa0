"""Kills, a full disk, and taxonomies of extreme shapes."""

import multiprocessing
import random
import time
from collections import UserDict
from itertools import product

import pytest

from kindof import Judgement, KindofError, Placement, Taxonomy
from kindof.decide.changes import placement_edits, pruning_edits
from kindof.decide.results import Step
from kindof.decide.setting import Setting
from kindof.taxonomy.walk import reached


@pytest.fixture(scope="module")
def report(bench, pantry):
    return bench(pantry, decisions={("pizza", "cheese"): False}).prune()


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*use of fork")
def test_a_kill_leaves_each_output_whole_or_absent(report, tmp_path):
    def write():
        report.write_report(tmp_path / "report.tsv")
        report.save(tmp_path / "out.tsv")

    def visible():
        return {path: path.read_bytes() for path in tmp_path.iterdir() if not path.name.startswith(".")}

    def work():
        started.set()
        while True:
            write()

    write()
    whole, chance, context = visible(), random.Random(1), multiprocessing.get_context("fork")
    for turn in range(16):
        for path in list(visible())[: turn % 3]:
            path.unlink()
        earlier, started = visible(), context.Event()
        (worker := context.Process(target=work)).start()
        assert started.wait(60)
        time.sleep(chance.uniform(0, 0.02))
        assert worker.is_alive()
        worker.kill()
        worker.join()
        assert earlier.items() <= visible().items() <= whole.items()


@pytest.mark.parametrize("name", ["out.tsv", "out.csv", "out.tsv.gz", "out.json"])
def test_a_full_disk_leaves_the_earlier_file_and_no_other(report, written, name):
    resource = pytest.importorskip("resource")
    path, limits = written(name, "earlier"), resource.getrlimit(resource.RLIMIT_FSIZE)
    for write in report.save, report.write_report:
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
        try:
            with pytest.raises(KindofError, match=f"{name}: cannot write"):
                write(path)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert list(path.parent.iterdir()) == [path] and path.read_text() == "earlier"


def chain(depth):
    return Taxonomy.from_pairs((f"n{number + 1}", f"n{number}") for number in range(depth))


def test_editing_a_deep_chain_takes_few_steps_a_link(monkeypatch):
    steps = []
    monkeypatch.setattr(
        "kindof.decide.changes.reached", lambda *walk: (steps.append(n) or n for n in reached(*walk))
    )
    taxonomy, depths = chain(4000), range(2, 4000, 2)
    under = [
        Placement(f"t{depth}", 1, (Step(f"n{depth - 2}", ""),), 1, "high", key=f"t{depth}")
        for depth in depths
    ]
    assert len(placement_edits(under, taxonomy, "en")) == 2 * len(depths)
    drops = [
        Judgement("", "", "drop", 0, f"n{d}", f"n{d - 1}", up) for d, up in zip(depths, under, strict=True)
    ]
    assert pruning_edits(drops, taxonomy, "en")[1] == []
    assert len(steps) < 20 * len(depths)


def test_the_search_for_an_ancestor_is_bounded(bench):
    class Counted(UserDict):
        reads = 0

        def __getitem__(self, node):
            self.reads += 1
            return self.data[node]

    taxonomy = chain(4000)
    parents = vars(taxonomy)["parents"] = Counted(taxonomy.parents)
    setting = Setting(bench().evidence, taxonomy)
    assert setting.is_under("n3000", "n2950") and not setting.is_under("n3000", "n3001")
    assert parents.reads < 500


@pytest.mark.parametrize("shape", ["chain", "ring", "star", "fan"])
def test_extreme_shapes_go_through_prune_and_place(bench, shape):
    names = [f"z{''.join(letters)}o cheese" for letters in product("bdfgklm", "aeiou", "bdfgklm", "aeiou")]
    links = {
        "chain": list(zip(names[1:], names, strict=False)),
        "ring": list(zip(names, [*names[1:], names[0]], strict=True)),
        "star": [(name, "cheese") for name in names],
        "fan": [("cheese", name) for name in names],
    }[shape]
    workbench = bench(links)
    assert len(workbench.prune().taxonomy.nodes) >= len(names)
    assert workbench.place([f"smoked {names[-1]}"], candidates=names[-1:], top=1)[0].hypernym == names[-1]
