"""How a job hands work to threads or machines without knowing which."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]
"""Runs a function over items, and yields the results in order."""


@dataclass(frozen=True)
class Workers:
    anywhere: Map
    """Perhaps on other machines, which see the index's folder."""
    here: Map


def together(run: Map, *jobs: Callable[[], Any]) -> Iterator[Any]:
    return run(lambda job: job(), jobs)
