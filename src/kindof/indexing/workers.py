"""Run one function over many items, with few of them in memory at a time."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any

from threadpoolctl import threadpool_limits

from kindof.errors import require
from kindof.evidence.distribution import Map

_MOST_THREADS = 8
"""Each thread holds a shard, and beyond this many they mostly wait for the interpreter."""


@contextmanager
def workers(threads: int | None, cluster: str | None = None) -> Iterator[Map]:
    if cluster:
        distributed = require("distributed", extra="cluster", purpose="Indexing on a cluster")
        with distributed.Client(cluster) as client:
            yield partial(_in_order, client.get_executor(pure=False), 2 * sum(client.nthreads().values()))
        return
    count = threads or min(os.cpu_count() or 1, _MOST_THREADS)
    # With one BLAS thread, sums are taken in one order, and the vectors do not depend on `count`.
    with threadpool_limits(1), ThreadPoolExecutor(count) as executor:
        yield partial(_in_order, executor, count + 1)


def _in_order(
    executor: Executor, ahead: int, function: Callable[[Any], Any], items: Iterable[Any]
) -> Iterator[Any]:
    running: deque[Future[Any]] = deque()
    for item in items:
        running.append(executor.submit(function, item))
        if len(running) > ahead:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()
