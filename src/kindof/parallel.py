"""How a job hands work to threads or machines without knowing which."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from threadpoolctl import threadpool_limits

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


def each(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """The results in order, from as many threads as there are cores if there are several items."""
    listed = list(items)
    if len(listed) < 2:
        return list(map(function, listed))
    with thread_pool() as executor:
        return list(executor.map(function, listed))


class lazy(Generic[Item, Result]):
    """`cached_property` without the lock that, up to Python 3.11, all objects of a class share."""

    def __init__(self, compute: Callable[[Item], Result]) -> None:
        self.compute, self.__doc__ = compute, compute.__doc__

    def __get__(self, owner: Item, kind: type | None = None) -> Result:
        value = vars(owner)[self.compute.__name__] = self.compute(owner)
        return value
