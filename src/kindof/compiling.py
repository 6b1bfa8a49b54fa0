"""Loops that Numba compiles on first use and keeps on disk."""

import logging
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import numba
from numba.core import event

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Other threads run meanwhile. With no folder to write to, each process compiles for itself."""
    try:
        return cast(F, numba.njit(cache=True, nogil=True)(function))
    except RuntimeError:
        return cast(F, numba.njit(nogil=True)(function))


def inlined(function: F) -> F:
    """A helper of kernels. Numba's cache does not see it change unless it stands in their file."""
    return cast(F, numba.njit(inline="always")(function))


@cache
def _announce() -> None:
    logging.getLogger("kindof").warning("compiling for this machine; later runs start at once")


class _Announcer(event.Listener):
    def on_start(self, compilation: Any) -> None:
        if compilation.data["dispatcher"].py_func.__module__.startswith("kindof."):
            _announce()

    def on_end(self, compilation: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
