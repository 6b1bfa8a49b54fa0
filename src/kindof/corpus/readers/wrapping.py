"""Putting hard-wrapped paragraphs back on one line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise

_SENTENCE_END = re.compile(r"[.!?…][\"'”’») \]]*$")
_BROKEN_WORD = re.compile(r"\b(\w+)-$")
_WORD = re.compile(r"\w+")


def usual_width(lines: Sequence[str]) -> int:
    """The length that all but a few stray lines stay within."""
    return sorted(len(line.rstrip()) for line in lines)[len(lines) * 19 // 20]


def is_wrapped(lines: Sequence[str]) -> bool:
    """Whether this is punctuated prose, many of whose lines reach a margin in mid-sentence."""
    if not lines or not 35 <= (width := usual_width(lines)) <= 160:
        return False
    broken = sum(len(line) > 0.7 * width and _runs_on(line, after) for line, after in pairwise(lines))
    return broken > 0.25 * len(lines) and any(map(_ends_sentence, lines))


def unwrap(lines: Iterable[str], width: int, sample: str) -> Iterator[str]:
    """Each line with what joins it to the next. A word of `sample` loses the hyphen that splits it."""
    words = set(_WORD.findall(sample))
    for line, after in pairwise(chain(map(str.strip, lines), [""])):
        next_word = after.partition(" ")[0]
        full = len(line) + 1 + len(next_word) > width
        if not (line and after and len(line) < 1.5 * width and (full or _runs_on(line, after))):
            yield line + "\n"
        elif line.endswith("-") and (start := _BROKEN_WORD.search(line)) and (end := _WORD.match(after)):
            yield line[:-1] if start[1] + end[0] in words else line
        else:
            yield line + " "


def _runs_on(line: str, after: str) -> bool:
    return line.endswith(",") or (after.lstrip()[:1].islower() and not _ends_sentence(line))


def _ends_sentence(line: str) -> bool:
    return bool(_SENTENCE_END.search(line[-6:]))
