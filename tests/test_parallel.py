"""Only a process with one thread forks, so each case runs in a new interpreter."""

import os
import subprocess
import sys

import pytest

from kindof.parallel import cores

pytestmark = pytest.mark.skipif(sys.platform != "linux" or cores() < 2, reason="needs Linux and two cores")


def printed(code):
    prelude = "import os, threading; from kindof.parallel import each; me = os.getpid()\n"
    done = subprocess.run([sys.executable, "-c", prelude + code], capture_output=True, text=True, timeout=60)
    return (done.stdout + done.stderr).splitlines()[-1]


def test_workers_inherit_the_function_and_answer_in_order():
    code = "print(each(lambda n: (n * n, os.getpid() != me), range(3)))"
    assert printed(code) == "[(0, True), (1, True), (4, True)]"


def test_a_process_with_threads_is_not_forked():
    waiting = "threading.Thread(target=threading.Event().wait, daemon=True).start()\n"
    assert printed(waiting + "print(each(lambda n: os.getpid() == me, range(2)))") == "[True, True]"


def test_a_worker_s_error_reaches_the_caller():
    assert printed("each(lambda n: 1 // n, range(3))").startswith("ZeroDivisionError")


def test_a_killed_worker_is_named():
    assert "KindofError: a worker process was killed" in printed("each(lambda n: os._exit(9), range(2))")


def test_the_command_answers_alike_on_one_core_and_on_all(tmp_path):
    from kindof.starter import starter_taxonomy
    from kindof.tables import write_table

    starter = starter_taxonomy("en")
    names = [[starter.nodes[end].name("en") for end in link[:2]] for link in starter.links[::12]]
    write_table(tmp_path / "links.tsv", ("hyponym", "hypernym"), names)

    def report(allowed):
        out = tmp_path / f"{len(allowed)}.tsv"
        words = ["prune", str(tmp_path / "links.tsv"), "--report", str(out)]
        printed(
            f"os.sched_setaffinity(0, {allowed}); import sys; sys.argv[1:] = {words}\n"
            "from kindof.cli import main; main()"
        )
        return out.read_bytes()

    everywhere = os.sched_getaffinity(0)
    assert report({min(everywhere)}) == report(everywhere)
