"""What cognates have in common: morphine and morfina are both "~ morfin"."""

import re
from collections.abc import Sequence
from functools import cache

from kindof.language.datafiles import PACKS, read_rows
from kindof.language.pack import Language

MARK = "~ "
_SHORTEST = 4


@cache
def rewrites() -> list[tuple[re.Pattern[str], str, list[str]]]:
    def parse(pattern: str, replacement: str, examples: str) -> tuple[re.Pattern[str], str, list[str]]:
        return re.compile(pattern, re.ASCII), replacement.strip("_"), examples.split()

    return read_rows(PACKS / "cognates.tsv", ("pattern", "replacement", "examples"), parse)


def skeletons(keys: Sequence[str], language: Language) -> list[str]:
    """A phrase's content words are sorted, since the languages order them differently.

    A word too short to be safe from false friends has an empty skeleton.
    """
    content = (
        " ".join(w for w in key.split() if not language.is_stop(w)) if " " in key else key for key in keys
    )
    text = "\n".join([key if key.isascii() else language.fold(key) for key in content])
    for pattern, replacement, _ in rewrites():
        text = pattern.sub(replacement, text)
    return [
        MARK + " ".join(sorted(line.split())) if len(line) >= _SHORTEST else "" for line in text.split("\n")
    ][: len(keys)]
