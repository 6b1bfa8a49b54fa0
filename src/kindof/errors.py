"""The one exception that users are meant to see."""

from importlib import import_module
from os import PathLike
from types import ModuleType


class KindofError(Exception):
    """Bad input or a bad request. The message is one line that names the cause."""

    @classmethod
    def at(cls, path: str | PathLike[str], line: int | None, message: str) -> "KindofError":
        return cls(f"{path}:{line}: {message}" if line else f"{path}: {message}")


def require(module: str, *, extra: str, purpose: str) -> ModuleType:
    """Import an optional dependency, or say which extra brings it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise KindofError(
            f"{purpose} needs the '{extra}' extra: in kindof's folder, run pip install \".[{extra}]\""
        ) from error
