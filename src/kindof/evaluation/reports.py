"""A system's answers, from kindof's results or from the report of any system."""

from collections.abc import Iterable, Sequence
from math import inf, isnan
from os import PathLike
from typing import NamedTuple

from kindof.decide.results import Judgement, Placement, Verdict
from kindof.errors import KindofError
from kindof.evaluation.cells import CERTAINTY, LINK, TABLES, TRUTH, certainty, needed, number, text, yes_or_no
from kindof.evaluation.results import grouped
from kindof.files import StrPath
from kindof.tables import Row, fold, read_table
from kindof.tables.sheet import heading
from kindof.tables.text import extension

_SCORE = ("probability", "confidence", "puntuación", "probabilidad", "confianza", "probabilité", "confiance")
_VERDICT = ("veredicto", "decision", "prediction", "predicted", "predicción")
_PLACED = {"rank": ("rango", "rang"), "chain": ("cadena", "chaîne"), "certainty": CERTAINTY}
_UNSURE = ("unsure", "dudoso", "incertain")

Judged = StrPath | Iterable[Judgement]
Placed = StrPath | Iterable[Placement]


class Answer(NamedTuple):
    """A place for a term."""

    term: str
    chain: tuple[str, ...]
    """From the hypernym up; empty where the term was not placed."""
    score: float
    certainty: str


def judgements(source: Judged) -> list[Judgement]:
    """A file with no verdicts keeps what scores 0.5 or more, or, with no scores either, all that it lists."""
    if not isinstance(source, str | PathLike):
        return list(source)
    columns = {**LINK, "verdict": (*_VERDICT, *TRUTH), "score": _SCORE}
    rows = read_table(source, columns, optional=("verdict", "score"))
    return [_judgement(source, row) for row in rows if text(row, "hypernym")]


def _judgement(path: StrPath, row: Row) -> Judgement:
    score = number(path, row, "score")
    verdict: Verdict
    if heading(text(row, "verdict")) in _UNSURE:
        verdict = "unsure"
    elif "verdict" in row.cells:
        verdict = "keep" if yes_or_no(path, row, "verdict") else "drop"
    else:
        verdict = "keep" if "score" not in row.cells or score >= 0.5 else "drop"
    return Judgement(needed(path, row, "hyponym"), text(row, "hypernym"), verdict, score)


def answers(source: Placed) -> dict[str, list[Answer]]:
    """For each term, folded, its places: by rank, or else by score, or else as listed."""
    if isinstance(source, str | PathLike):
        rows = read_table(source, {**LINK, **_PLACED, "score": _SCORE}, optional=(*_PLACED, "score"))
        ranked = [(number(source, row, "rank"), _answer(source, row)) for row in rows]
    else:
        ranked = [
            (
                found.rank,
                Answer(found.term, tuple(s.label for s in found.chain), found.score, found.certainty),
            )
            for found in source
        ]
    ranked.sort(key=lambda entry: [inf if isnan(key) else key for key in (entry[0], -entry[1].score)])
    terms = grouped((answer for _, answer in ranked), lambda answer: fold(answer.term))
    return {term: [answer for answer in found if answer.chain] for term, found in terms.items()}


def _answer(path: StrPath, row: Row) -> Answer:
    hypernym = text(row, "hypernym")
    names = (hypernym, *map(str.strip, text(row, "chain").split(">"))) if hypernym else ()
    chain = tuple(dict.fromkeys(filter(None, names)))
    return Answer(needed(path, row, "hyponym"), chain, number(path, row, "score"), certainty(path, row))


def report_columns(path: StrPath) -> set[str]:
    """Which of a report's columns a file has. `verdict` tells a prune report, and `chain` a place report."""
    if extension(path) not in TABLES:
        return set()
    columns = {**LINK, "chain": _PLACED["chain"], "verdict": _VERDICT}
    rows = read_table(path, columns, optional=columns)
    return set(rows[0].cells) if rows and rows[0].cells.keys() >= LINK.keys() else set()


def unanswered(missing: Sequence[str], total: int, things: str) -> tuple[str, ...]:
    """A note on the gold items that a report lacks."""
    if len(missing) == total:
        raise KindofError(
            f"the answers have none of the gold standard's {things}; are these the right files?"
        )
    lack = f"The answers lack {len(missing):,} of the {total:,} gold {things}"
    return tuple(f"{lack}, such as {first!r}; these count as not given." for first in missing[:1])
