"""How a job hands work to threads, processes or machines without knowing which."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing.process import BaseProcess
from pathlib import Path
from threading import Thread
from typing import Any, Generic, TypeVar

from threadpoolctl import threadpool_limits

from kindof.errors import KindofError

Item = TypeVar("Item")
Result = TypeVar("Result")

_SWITCH = 0.0002
"""Seconds. At Python's usual 5 ms, a thread in a Python loop stalls the others at every call of NumPy."""

Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]
"""Runs a function over items, and yields the results in order."""


@dataclass(frozen=True)
class Workers:
    anywhere: Map
    """Perhaps on other machines, which see the index's folder."""
    here: Map


def together(run: Map, *jobs: Callable[[], Any]) -> Iterator[Any]:
    return run(lambda job: job(), jobs)


def cores() -> int:
    """How many threads are worth starting: beyond eight, they mostly wait for the interpreter."""
    return min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, 8)


@contextmanager
def thread_pool(count: int | None = None) -> Iterator[ThreadPoolExecutor]:
    """With one BLAS thread, sums are taken in one order, so no result depends on `count`."""
    executor, interval = ThreadPoolExecutor(count or cores()), sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH)
    try:
        with threadpool_limits(1):
            yield executor
    finally:
        executor.shutdown(cancel_futures=True)
        sys.setswitchinterval(interval)


def each(function: Callable[[Item], Result], items: Iterable[Item], *, fork: bool = True) -> list[Result]:
    """The results in order, from all cores. They must pickle, and what else `function` changes may be lost.

    The voters hold the interpreter's lock for half their time, so processes serve where they safely can.
    """
    listed = list(items)
    if len(listed) < 2 or cores() < 2:
        return list(map(function, listed))
    if not (fork and _can_fork()):
        with thread_pool() as threads:
            return list(threads.map(function, listed))
    count, context = min(cores(), len(listed)), multiprocessing.get_context("fork")
    try:
        with ProcessPoolExecutor(count, context, _adopt, (function,)) as processes:
            return list(processes.map(_call_adopted, listed))
    except BrokenProcessPool:
        raise KindofError("a worker process was killed, most likely for lack of memory") from None


def _can_fork() -> bool:
    """Only a process with one thread can be copied safely. Linux lists even those of native libraries."""
    alone = sys.platform == "linux" and len(list(Path("/proc/self/task").glob("*"))) == 1
    return alone and not multiprocessing.current_process().daemon


_adopted: list[Callable[[Any], Any]] = []


def _adopt(function: Callable[[Any], Any]) -> None:
    """A forked worker inherits its function, so that need not pickle. It ends silently with its parent."""

    def end_with(parent: BaseProcess) -> None:
        parent.join()
        os._exit(1)

    _adopted.append(function)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=end_with, args=(multiprocessing.parent_process(),), daemon=True).start()


def _call_adopted(item: Any) -> Any:
    return _adopted[0](item)


class lazy(Generic[Item, Result]):
    """`cached_property` without the lock that, up to Python 3.11, all objects of a class share."""

    def __init__(self, compute: Callable[[Item], Result]) -> None:
        self.compute, self.__doc__ = compute, compute.__doc__

    def __get__(self, owner: Item, kind: type | None = None) -> Result:
        value = vars(owner)[self.compute.__name__] = self.compute(owner)
        return value
