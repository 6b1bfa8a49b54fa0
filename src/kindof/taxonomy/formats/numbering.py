"""Numbers as ids."""

from collections.abc import Iterable, Iterator
from itertools import count


def numbers_after(ids: Iterable[str]) -> Iterator[str]:
    """Unused ids: the numbers above the highest one among `ids`."""
    highest = max((int(key) for key in ids if key.isdecimal() and len(key) < 100), default=0)
    return map(str, count(highest + 1))
