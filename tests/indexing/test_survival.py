"""Kills, full disks, damage, rival writers and dying workers."""

import errno
import os
import random
import signal
import socket
import subprocess
import sys
import threading
from itertools import count
from pathlib import Path

import pytest

import kindof
from kindof import KindofError
from kindof.indexing import shards, workers
from kindof.indexing.manifest import open_index, read_manifest

KILLER = """
import os, signal, sys, time, kindof
from kindof.indexing import shards
shards.SHARD_BYTES = 1000
out, *texts = sys.argv[1:]
kindof.index(texts[:2], out=out)
for pause in sys.stdin:
    if not (child := os.fork()):
        while True:
            kindof.index(texts[2:], out=out, append=True)
            kindof.index(texts[:2], out=out)
    time.sleep(float(pause))
    os.kill(child, signal.SIGKILL)
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
"""

pytestmark = pytest.mark.usefixtures("small_shards")


def test_a_kill_at_any_moment_leaves_a_whole_index(files, tmp_path, answers, contents):
    texts, out = files[0], tmp_path / "ix"
    kindof.index(texts[:2], out=tmp_path / "few")
    kindof.index(texts, out=tmp_path / "all")
    whole, chance = (answers(tmp_path / "few"), answers(tmp_path / "all")), random.Random(0)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", KILLER, out, *texts], **pipes) as killer:
        for _ in range(12):
            print(chance.uniform(0, 0.4), file=killer.stdin, flush=True)
            assert int(killer.stdout.readline()) == -signal.SIGKILL
            assert answers(out) in whole
    kindof.index(texts, out=out)
    assert contents(out) == contents(tmp_path / "all")


def test_a_full_disk_at_any_write_leaves_the_old_index(files, tmp_path, answers, monkeypatch):
    texts, out, opened = files[0], tmp_path / "ix", Path.open
    kindof.index(texts[0], out=out)
    before = answers(out)
    for allowed in count():
        writes = count()

        def filling(path, mode="r", *rest, writes=writes, allowed=allowed, **options):
            file = opened(path, mode, *rest, **options)
            if "w" in mode and next(writes) >= allowed:
                file.close()
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return file

        monkeypatch.setattr(Path, "open", filling)
        try:
            kindof.index(texts[1:3], out=out, append=True)
            break
        except KindofError as error:
            assert "No space left" in str(error)
        assert answers(out) == before
        assert not [path for path in out.iterdir() if "draft" in path.name or path.is_dir()]
    assert allowed > 4


def test_an_interrupted_build_resumes_and_checks_what_it_reuses(files, tmp_path, contents, monkeypatch):
    out, made, make_shard = tmp_path / "ix", [], shards.make_shard

    def interrupt(stage, done, total):
        if stage == "Merging":
            raise KeyboardInterrupt

    kindof.index(files[0], out=tmp_path / "whole")
    with pytest.raises(KeyboardInterrupt):
        kindof.index(files[0], out=out, progress=interrupt)
    with pytest.raises(KindofError, match="holds no finished index"):
        kindof.info(out)
    lost, damaged, *_ = out.glob("*.shard")
    lost.unlink()
    damaged.write_bytes(damaged.read_bytes()[:-99])
    monkeypatch.setattr(shards, "make_shard", lambda *given: made.append(1) or make_shard(*given))
    kindof.index(files[0], out=out)
    assert (len(made), contents(out)) == (2, contents(tmp_path / "whole"))


@pytest.mark.parametrize("pattern", ["*.shard", "*.tables", "index.json"])
@pytest.mark.parametrize("harm", ["flip", "cut", "empty", "remove"])
def test_a_damaged_file_is_named(files, tmp_path, answers, pattern, harm):
    kindof.index(files[0][0], out=tmp_path / "built")
    out = (tmp_path / "built").rename(tmp_path / "ix")
    path = next(out.glob(pattern))
    data = path.read_bytes()
    path.unlink()
    if harm != "remove":
        flipped = data[:99] + bytes([data[99] ^ 0x80]) + data[100:]
        path.write_bytes({"flip": flipped, "cut": data[:-70], "empty": b""}[harm])
    with pytest.raises(KindofError, match=f"{path.name}: .*(damaged|missing)|no finished index"):
        answers(out)


def test_a_second_writer_is_refused(files, tmp_path):
    def rival(*_):
        with pytest.raises(KindofError, match="another kindof is writing"):
            kindof.index(files[0][1], out=tmp_path / "ix")

    kindof.index(files[0][0], out=tmp_path / "ix", progress=rival)
    assert read_manifest(tmp_path / "ix").sources == ["text0.txt"]


def test_readers_are_safe_during_appends(files, tmp_path, answers):
    (first, *others), out = files[0], tmp_path / "ix"
    kindof.index(first, out=out)
    early = open_index(out)[1]
    writer = threading.Thread(target=lambda: [kindof.index(text, out=out, append=True) for text in others])
    writer.start()
    while writer.is_alive():
        assert answers(out)["hits.location"]
    assert len(read_manifest(out).sources) == 6
    assert early.terms.find(["brie"]) >= 0 and all(path.exists() for path in early.shards)


def test_with_nowhere_to_keep_kernels_they_still_run():
    from kindof.compiling import kernel

    namespace = {"__name__": "elsewhere"}
    exec("def double(number): return 2 * number", namespace)  # Numba finds no folder for such a function.
    assert kernel(namespace["double"])(2) == 4


def test_an_address_with_no_scheduler_is_named(files, tmp_path, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(workers, "_PATIENCE", 0.2)
    with socket.socket() as deaf, pytest.raises(KindofError, match="no Dask scheduler answers"):
        deaf.bind(("127.0.0.1", 0))
        kindof.index(files[0], out=tmp_path / "ix", cluster=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")


@pytest.mark.filterwarnings("ignore:Port .* is already in use")
def test_a_cluster_builds_the_same_index_though_a_worker_dies(files, tmp_path, contents):
    distributed = pytest.importorskip("distributed")
    texts, book = files
    kindof.index(texts, dictionaries=book, out=tmp_path / "local")
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster:
        job = {"dictionaries": book, "cluster": cluster.scheduler_address}
        victims = [nanny.pid for nanny in cluster.workers.values()]

        def kill_one(stage, done, total):
            if stage == "Reading" and done > total / 4 and len(victims) == 2:
                os.kill(victims.pop(), signal.SIGKILL)

        kindof.index(texts, out=tmp_path / "calm", **job)
        kindof.index(texts, out=tmp_path / "rough", progress=kill_one, **job)
    assert len(victims) == 1
    assert contents(tmp_path / "calm") == contents(tmp_path / "rough") == contents(tmp_path / "local")
