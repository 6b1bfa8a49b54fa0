"""Writers killed at random moments leave files that are whole."""

import multiprocessing
import random
import time
from itertools import count

import pytest

from kindof import apply, read_decisions
from kindof.review import Decision, Journal, Term

pytestmark = [
    pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork"),
    pytest.mark.filterwarnings("ignore:.*use of fork"),
]


def rejection(child):
    return Decision("reject", Term(child, child), Term("thing", "thing"), "en", comment="long " * 2000)


def killed(work, rounds, longest):
    """Run `work(confirm)` in two processes at once and kill them. Yield what each round confirmed."""
    chance, context = random.Random(6), multiprocessing.get_context("fork")
    for _ in range(rounds):
        pipes = [context.Pipe(duplex=False) for _ in range(2)]
        workers = [context.Process(target=work, args=(sender.send,)) for _, sender in pipes]
        for worker in workers:
            worker.start()
        assert all(receiver.poll(60) for receiver, _ in pipes)
        for worker in workers:
            time.sleep(chance.uniform(0, longest))
            assert worker.is_alive()
            worker.kill()
            worker.join()
        confirmed = []
        for receiver, _ in pipes:
            while receiver.poll():
                confirmed.append(receiver.recv())
        yield confirmed


def test_no_confirmed_decision_is_lost(tmp_path):
    path = tmp_path / "decisions.jsonl"

    def work(confirm):
        journal = Journal(path)
        for number in count():
            journal.append([decision := rejection(f"term {number}")])
            confirm(decision.id)
            time.sleep(0.001)

    kept = set()
    for confirmed in killed(work, rounds=8, longest=0.02):
        kept.update(confirmed)
        assert kept <= {entry.id for entry in read_decisions(path).entries}


def test_apply_leaves_its_inputs_alone_and_never_half_an_output(tmp_path):
    taxonomy, decisions, out = tmp_path / "in.tsv", tmp_path / "decisions.jsonl", tmp_path / "out.tsv"
    taxonomy.write_text("hyponym\thypernym\n" + "".join(f"term {number}\tthing\n" for number in range(200)))
    Journal(decisions).append([rejection("term 7")])
    apply(taxonomy, decisions, out)
    expected = [path.read_bytes() for path in (taxonomy, decisions, out)]

    def work(confirm):
        confirm("started")
        while True:
            apply(taxonomy, decisions, out)

    for _ in killed(work, rounds=12, longest=0.04):
        assert [path.read_bytes() for path in (taxonomy, decisions, out)] == expected
