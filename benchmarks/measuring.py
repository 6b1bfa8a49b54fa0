"""What the indexing benchmarks share."""

import multiprocessing
import resource
import shutil
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from xopen import xopen

import kindof

HEADING = f"{'':34}{'wall s':>8}{'CPU s':>8}{'peak GB':>9}"


class Cost(NamedTuple):
    wall: float
    cpu: float
    gigabytes: float
    result: Any

    def row(self, name: str) -> str:
        return f"{name:34}{self.wall:8.1f}{self.cpu:8.1f}{self.gigabytes:9.2f}"


def measured(job: Callable[..., Any], *arguments: Any) -> Cost:
    """Run in a fresh process, so that nothing is remembered and the peak is the job's own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_timed, job, *arguments).result()


def _timed(job: Callable[..., Any], *arguments: Any) -> Cost:
    wall, cpu = time.perf_counter(), time.process_time()
    result = job(*arguments)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    return Cost(time.perf_counter() - wall, time.process_time() - cpu, peak, result)


def unpacked(folder: Path, work: Path) -> list[Path]:
    """The folder's files as plain text, so that no contender's time goes to decompression."""
    files = sorted(folder.iterdir())
    for number, path in enumerate(files):
        if path.suffix in (".xz", ".gz", ".bz2", ".zst"):
            files[number] = work / path.stem
            with xopen(path, "rb") as packed, files[number].open("wb") as plain:
                shutil.copyfileobj(packed, plain)
    return files


def opening(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(size).rpartition(b"\n")[0] + b"\n"


def compile_kernels(corpus: Path, work: Path) -> None:
    (work / "warm.txt").write_bytes(opening(corpus, 200_000))
    kindof.index(work / "warm.txt", out=work / "warm")
