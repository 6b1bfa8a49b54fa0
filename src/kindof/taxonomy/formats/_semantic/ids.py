"""Ids for new concepts that look like a file's own, and depend on nothing but the file and the label."""

import re
import unicodedata
import uuid
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from itertools import count
from typing import TypeVar

T = TypeVar("T", bound=Hashable)

_NUMBERED = re.compile(r"(.*\D|)(\d{1,18})(-[a-z]|)", re.ASCII | re.DOTALL)
_RANDOM = re.compile(r"[0-9a-f]{8}(?:(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{24})?$")
_STYLES: dict[str, Callable[[list[str]], str]] = {
    r"[A-Z][^_]*_": lambda words: _capital("_".join(words)),
    r"[^_]*_": lambda words: "_".join(words).lower(),
    r"[^-]*-": lambda words: "-".join(words).lower(),
    r"[A-Z]": lambda words: "".join(map(_capital, words)),
    r"[^A-Z]*[A-Z]": lambda words: words[0].lower() + "".join(map(_capital, words[1:])),
}


def commonest(items: Iterable[T], default: T) -> T:
    """The first among equals."""
    counts = Counter(items)
    return max(counts, key=counts.__getitem__, default=default)


def local_name(id: str) -> str:
    return id[max(map(id.rfind, "#/:")) + 1 :]


def words(label: str) -> list[str]:
    """The label's words, unaccented, in characters that every syntax allows in a name."""
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", label))
    return re.findall(r"[A-Za-z0-9]+", plain) or ["term"]


def _capital(word: str) -> str:
    return word[0].upper() + word[1:]


class Ids:
    """Hands out ids that are not yet taken."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self.taken = set(taken)
        self._tries: Counter[str] = Counter()

    def claim(self, wish: str) -> str:
        id = wish
        while id in self.taken:
            self._tries[wish] += 1
            id = f"{wish}_{self._tries[wish] + 1}"
        self.taken.add(id)
        return id

    def minter(self, models: list[str], home: str, default: str) -> Callable[[str], str]:
        """A function from a label to a new id in the pattern of `models`, or else of `default`.

        Models that begin with `home` are the file's own. The rest may be imports, and are a last resort.
        """
        models = [id for id in models if id.lower().startswith(home.lower())] or models or [default]
        pattern = self._random(models) or self._numbered(models) or self._worded(models)
        return lambda label: self.claim(pattern(label))

    def _random(self, models: list[str]) -> Callable[[str], str] | None:
        found = [match for id in models if (match := _RANDOM.search(id))]
        if 2 * sum(not match[0].lstrip("abcdef").isdigit() for match in found) <= len(models):
            return None
        prefix, size = commonest(((match.string[: match.start()], len(match[0])) for match in found), ("", 0))

        def mint(label: str) -> str:
            digest = uuid.uuid5(uuid.NAMESPACE_URL, prefix + label)
            return prefix + (str(digest) if size == len(str(digest)) else digest.hex[:size])

        return mint

    def _numbered(self, models: list[str]) -> Callable[[str], str] | None:
        """Counts on from the highest number ever used, so that a retired id never comes back."""
        found = [match for id in models if (match := _NUMBERED.fullmatch(id))]
        if 2 * len(found) <= len(models):
            return None
        prefix, suffix = commonest(((match[1], match[3]) for match in found), ("", ""))
        used = [m[2] for id in [*models, *self.taken] if (m := _NUMBERED.fullmatch(id)) and m[1] == prefix]
        width = max((len(digits) for digits in used if digits.startswith("0")), default=0)
        numbers = count(max(map(int, used)) + 1)
        return lambda _: f"{prefix}{next(numbers):0{width}}{suffix}"

    def _worded(self, models: list[str]) -> Callable[[str], str]:
        names = [local_name(id) for id in models]
        prefix = commonest((id.removesuffix(name) for id, name in zip(models, names, strict=True)), "")
        styles = (next((style for style in _STYLES if re.match(style, name)), "") for name in names)
        join = _STYLES[commonest(filter(None, styles), r"[^_]*_")]
        return lambda label: prefix + join(words(label))
