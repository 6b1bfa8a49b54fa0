"""Search as you type: blind to case and accents, and shortest match first."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from kindof.language.spelling import fold
from kindof.review.catalogue import Catalogue

_PLAIN = str.maketrans({"-": " ", "_": " ", "ß": "ss"})


class Finder:
    """Every name is a line of one text, by length, so that `str.find` meets the best matches first."""

    def __init__(self, catalogue: Catalogue) -> None:
        nodes = catalogue.taxonomy.nodes
        names = [(_plain(name), name, node) for node in nodes for name in catalogue.names(node)]
        names.sort(key=lambda entry: len(entry[0]))
        self._names = [entry[1:] for entry in names]
        self._text = "".join(f"\n{plain}" for plain, _, _ in names)
        self._starts = list(accumulate((len(plain) + 1 for plain, _, _ in names), initial=0))

    def find(self, text: str, limit: int) -> dict[str, str]:
        """Node to matching name: those that begin with the text, then have a word that does, then hold it."""
        found: dict[str, str] = {}
        query = _plain(text)
        for needle in (f"\n{query}", f" {query}", query) if query else ():
            for name, node in self._holding(needle):
                if len(found) == limit:
                    return found
                found.setdefault(node, name)
        return found

    def _holding(self, needle: str) -> Iterator[tuple[str, str]]:
        line = 0
        while (at := self._text.find(needle, self._starts[line])) >= 0:
            line = bisect_right(self._starts, at)
            yield self._names[line - 1]


def _plain(text: str) -> str:
    return " ".join(fold(text).translate(_PLAIN).split())
