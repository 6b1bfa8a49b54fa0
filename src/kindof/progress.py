"""How long jobs report to whoever called them."""

from typing import Protocol


class Progress(Protocol):
    def __call__(self, stage: str, done: int, total: int | None, /) -> None:
        """`total` is None where the size of the stage is unknown."""


def silent(stage: str, done: int, total: int | None, /) -> None:
    """The default handler."""
