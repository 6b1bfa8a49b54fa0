"""Run one function over many items, with few of them in memory at a time."""

import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice
from typing import Any

from kindof.errors import KindofError, require
from kindof.parallel import Map, Workers, cores, thread_pool

_PATIENCE = 10
"""Seconds to wait for a scheduler, and for its first worker."""


@contextmanager
def start_workers(threads: int | None, cluster: str | None) -> Iterator[Workers]:
    count = threads or cores()
    with ExitStack() as stack:
        executor = stack.enter_context(thread_pool(count))
        here = partial(_in_order, executor.submit, count + 1)
        yield Workers(stack.enter_context(_on_cluster(cluster)) if cluster else here, here)


@contextmanager
def _on_cluster(address: str) -> Iterator[Map]:
    """Dask gives the tasks of a worker that dies to the others."""
    distributed = require("distributed", extra="cluster", purpose="indexing on a cluster")
    try:
        client = distributed.Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise KindofError(f"{address}: no Dask scheduler answers there") from error
    with client, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")  # A shard's text is sent once, on purpose.
        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
            yield partial(_in_order, partial(client.submit, pure=False), 2 * sum(client.nthreads().values()))
        except TimeoutError as error:
            raise KindofError(f"{address}: the cluster has no workers") from error
        except distributed.KilledWorker as error:
            raise KindofError(
                f"{address}: one task has killed several workers; each needs 1 GB a thread"
            ) from error


def _in_order(
    submit: Callable[..., Future[Any]], ahead: int, function: Callable[[Any], Any], items: Iterable[Any]
) -> Iterator[Any]:
    """The first items start at once, so the caller can work while it has no need of their results."""
    futures = (submit(function, item) for item in items)
    running = deque(islice(futures, ahead))

    def results() -> Iterator[Any]:
        while running:
            try:
                result = running.popleft().result()
            except OSError:  # The others must stop writing before the caller clears up.
                for future in running:
                    future.exception()
                raise
            running.extend(islice(futures, 1))
            yield result

    return results()
