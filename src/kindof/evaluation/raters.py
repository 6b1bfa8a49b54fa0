"""Precision and agreement from the raters' filled sheets (2016 paper, Tables 2 and 3)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kindof.arrays import Floats
from kindof.errors import KindofError
from kindof.evaluation.bootstrap import mean
from kindof.evaluation.cells import CERTAINTY, LINK, TABLES, TRUTH, certainty, needed, text, yes_or_no
from kindof.evaluation.gold import FEW
from kindof.evaluation.measures import agreement, fleiss_kappa
from kindof.evaluation.results import Evaluation, Scores, grouped, with_average
from kindof.evaluation.sheets import KEY
from kindof.files import StrPath
from kindof.tables import Row, fold, read_table
from kindof.tables.text import extension

_COLUMNS = {
    **LINK,
    "correct": TRUTH,
    "certainty": CERTAINTY,
    "rater": ("annotator", "evaluador", "anotador", "évaluateur", "annotateur"),
}
Pair = tuple[str, str]


class Rating(NamedTuple):
    rater: str
    pair: Pair
    correct: bool
    certainty: str


def evaluate_ratings(sheets: StrPath | Iterable[StrPath]) -> Evaluation:
    """`sheets` are files or folders. Each file is one rater's, unless it has a `rater` column."""
    paths = sheet_files([sheets] if isinstance(sheets, str | PathLike) else sheets)
    ratings, blank = _read(paths)
    if not ratings:
        raise KindofError("no sheet has a rating yet; write yes or no in the column 'correct'")
    yes, raters = _votes(ratings)
    shared = raters > 1
    overall = _precision(ratings)
    counts = overall.counts | {"raters": len({r.rater for r in ratings}), "shared links": int(shared.sum())}
    votes = yes[shared], raters[shared]
    measures = overall.measures | {"agreement": agreement(*votes), "fleiss kappa": fleiss_kappa(*votes)}
    sure = [rating for rating in ratings if rating.certainty == "high"]
    groups = {"rater": grouped(ratings, _rater), "rater, high certainty": grouped(sure, _rater)}
    categories = grouped(ratings, _hypernym)
    if len(categories) <= max(FEW, len(yes) / FEW):
        groups = {"category": categories, "category, high certainty": grouped(sure, _hypernym), **groups}
    tables = {
        title: with_average({n: _precision(g) for n, g in found.items()}) for title, found in groups.items()
    }
    levels = {level: _precision(group) for level, group in grouped(ratings, lambda r: r.certainty).items()}
    notes = (f"Rows with no rating, left out: {blank:,}.",) if blank else ()
    return Evaluation(Scores(counts, measures), {"certainty": levels, **tables}, notes)


def sheet_files(places: Iterable[StrPath]) -> list[Path]:
    """The files, and the tables in the folders but for hidden files and a spreadsheet program's locks."""

    def inside(folder: Path) -> list[Path]:
        tables = (path for path in folder.iterdir() if extension(path) in TABLES)
        return sorted(path for path in tables if not path.name.startswith((".", "~")))

    paths = (path for place in map(Path, places) for path in (inside(place) if place.is_dir() else [place]))
    return list({path.resolve(): path for path in paths}.values())


def _rater(rating: Rating) -> str:
    return rating.rater


def _hypernym(rating: Rating) -> str:
    return rating.pair[1]


def _votes(ratings: Iterable[Rating]) -> tuple[Floats, Floats]:
    """For each link, how many raters accept it and how many rate it."""
    links = defaultdict(list)
    for rating in ratings:
        links[rating.pair].append(rating.correct)
    yes, raters = np.array([(sum(votes), len(votes)) for votes in links.values()], float).T
    return yes, raters


def _precision(ratings: Iterable[Rating]) -> Scores:
    """A link counts once, by the share of its raters who accept it."""
    yes, raters = _votes(ratings)
    return Scores({"links": len(yes)}, {"precision": mean(yes / raters)})


def _read(paths: Sequence[Path]) -> tuple[list[Rating], int]:
    """The ratings, and how many rows have none."""
    keys = {path.with_name(KEY) for path in paths if path.with_name(KEY).is_file()}
    levels = {pair: certainty(key, row) for key in sorted(keys) for pair, row in _rows(key, "correct")}
    sheets = [path for path in paths if path not in keys]
    _refuse_copies(sheets)
    stems_differ = len({path.stem for path in sheets}) == len(sheets)
    ratings: dict[tuple[str, Pair], Rating] = {}
    blank = 0
    for path in sheets:
        for pair, row in _rows(path):
            if not text(row, "correct"):
                blank += 1
                continue
            rater = fold(text(row, "rater")) or (path.stem if stems_differ else str(path))
            level = certainty(path, row) or levels.get(pair, "")
            rating = Rating(rater, pair, yes_or_no(path, row, "correct"), level)
            if ratings.setdefault((rater, pair), rating).correct != rating.correct:
                raise KindofError.at(path, row.line, f"{rater} has already rated this link otherwise")
    return list(ratings.values()), blank


def _refuse_copies(sheets: Iterable[Path]) -> None:
    """A sheet saved again in another format would pass for a second rater who always agrees."""
    for first, *others in grouped(sheets, lambda path: str(path.with_suffix(""))).values():
        if others:
            raise KindofError.at(others[0], None, f"may be a copy of {first.name}; remove or rename one")


def _rows(path: Path, *optional: str) -> Iterator[tuple[Pair, Row]]:
    for row in read_table(path, _COLUMNS, optional=("certainty", "rater", *optional)):
        yield (fold(needed(path, row, "hyponym")), fold(needed(path, row, "hypernym"))), row
