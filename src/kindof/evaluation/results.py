"""What every evaluation gives: figures for the whole, and tables of figures for its parts."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import isnan, nan
from pathlib import Path
from statistics import fmean
from typing import NamedTuple, TypeVar

from kindof.evaluation.bootstrap import Estimate
from kindof.evaluation.cells import number
from kindof.files import StrPath
from kindof.tables import read_table, write_table

AVERAGE = "(average)"
_HEADER = ("by", "group", "measure", "value", "low", "high")
_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Scores:
    counts: dict[str, int]
    measures: dict[str, Estimate]

    def __getitem__(self, measure: str) -> Estimate:
        return self.measures[measure]

    def cells(self) -> dict[str, str]:
        counts = {name: f"{count:,}" for name, count in self.counts.items()}
        return counts | {name: _shown(found) for name, found in self.measures.items()}


class Trial(NamedTuple):
    """One item of a gold standard, and what the system made of it."""

    term: str
    gold: str
    category: str
    wanted: bool
    """The gold standard has a true link here."""
    given: bool
    """The system asserts a link here."""
    right: bool
    answer: str = ""
    certainty: str = ""
    score: float = nan


Table = dict[str, Scores]


@dataclass(frozen=True)
class Evaluation:
    overall: Scores
    by: dict[str, Table] = field(default_factory=dict)
    """As in `by["category"]["fish"]`."""
    notes: tuple[str, ...] = ()
    trials: tuple[Trial, ...] = field(default=(), repr=False)

    def __str__(self) -> str:
        blocks = [_aligned(list(self.overall.cells().items()))]
        for title, table in self.by.items():
            cells = {group: scores.cells() for group, scores in table.items()}
            names = list(dict.fromkeys(name for row in cells.values() for name in row))
            rows = [[group, *(row.get(name, "") for name in names)] for group, row in cells.items()]
            blocks.append(_aligned([[title, *names], *rows]) if rows else "")
        return "\n\n".join(filter(None, [*blocks, "\n".join(self.notes)]))

    def save(self, path: StrPath) -> None:
        """A row for each figure."""
        write_table(path, _HEADER, self._rows())

    def save_errors(self, path: StrPath) -> None:
        """The wrong answers, most confident first, and then the true links that were missed."""
        errors = [trial for trial in self.trials if (trial.given or trial.wanted) and not trial.right]
        errors.sort(key=lambda trial: (not trial.given, 0 if isnan(trial.score) else -trial.score))
        rows = (
            ("wrong" if t.given else "missed", t.term, t.gold, t.answer, _rounded(t.score), t.certainty)
            for t in errors
        )
        write_table(path, ("error", "term", "gold", "answer", "score", "certainty"), rows)

    def _rows(self) -> Iterator[tuple[object, ...]]:
        for title, table in {"overall": {"all": self.overall}, **self.by}.items():
            for group, scores in table.items():
                yield from ((title, group, name, count, None, None) for name, count in scores.counts.items())
                yield from ((title, group, name, *map(_rounded, e)) for name, e in scores.measures.items())


def compare(paths: Sequence[StrPath]) -> Evaluation:
    """Saved evaluations under their files' names, with their average as the whole (2020 paper, Table 1)."""
    stems = [Path(path).stem for path in paths]
    names = stems if len(set(stems)) == len(stems) else map(str, paths)
    table = dict(zip(names, map(_read_overall, paths), strict=True))
    return Evaluation(Scores({"reports": len(table)}, average(table).measures), {"report": table})


def _read_overall(path: StrPath) -> Scores:
    """The first three measures, such as precision, recall and F1. Counts have no interval."""
    rows = [row for row in read_table(path, dict.fromkeys(_HEADER, ())) if row.cells["by"] == "overall"]
    found = {row.cells["measure"]: Estimate(*(number(path, row, c) for c in _HEADER[3:])) for row in rows}
    return Scores(
        {}, dict([(name, e) for name, e in found.items() if not isnan(e.low) or isnan(e.value)][:3])
    )


def grouped(items: Iterable[_Item], key: Callable[[_Item], str]) -> dict[str, list[_Item]]:
    """In order of name. Items whose key is empty belong to no group."""
    groups: dict[str, list[_Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return {name: groups[name] for name in sorted(groups) if name}


def average(table: Mapping[str, Scores]) -> Scores:
    """As under the papers' tables: each row weighs the same. Undefined figures are left out."""
    names = dict.fromkeys(name for scores in table.values() for name in scores.measures)
    columns = {n: [s[n].value for s in table.values() if n in s.measures] for n in names}
    defined = {name: [v for v in values if not isnan(v)] for name, values in columns.items()}
    return Scores({}, {name: Estimate(fmean(values) if values else nan) for name, values in defined.items()})


def with_average(table: Table) -> Table:
    return {**table, AVERAGE: average(table)} if len(table) > 1 else table


def _rounded(value: float) -> float | None:
    return None if isnan(value) else round(value, 4)


def _shown(found: Estimate) -> str:
    if isnan(found.value):
        return "-"
    interval = "" if isnan(found.low) else f" [{found.low:.2f}, {found.high:.2f}]".replace("0.", ".")
    return f"{found.value:.3f}{interval}"


def _aligned(rows: Iterable[Iterable[str]]) -> str:
    cells = [[cell if cell.isprintable() else ascii(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
