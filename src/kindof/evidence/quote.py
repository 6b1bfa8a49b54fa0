"""A sentence shown as evidence."""

from typing import NamedTuple


class Quote(NamedTuple):
    text: str
    source: str
    """The name of the file that the sentence came from."""
    marks: tuple[tuple[int, int], ...] = ()
    """Where the terms stand in `text`, as character ranges in order."""
