"""Ranked hypernyms, measured as in SemEval-2018 Task 9."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from kindof.errors import KindofError
from kindof.evaluation import reports
from kindof.evaluation.bootstrap import mean
from kindof.evaluation.gold import distinct, read_gold
from kindof.evaluation.results import Evaluation, Scores, grouped
from kindof.files import StrPath
from kindof.tables import clean, fold, read_terms
from kindof.tables.text import decode, read_bytes
from kindof.taxonomy.graph import Taxonomy
from kindof.workbench import Workbench

DEPTH = 15


class Query(NamedTuple):
    term: str
    hypernyms: Sequence[str]
    category: str = ""


def evaluate_discovery(
    gold: StrPath,
    answers: reports.Placed | None = None,
    *,
    data: StrPath | None = None,
    train: tuple[StrPath, StrPath] | None = None,
    candidates: StrPath | None = None,
    **engine: Any,
) -> Evaluation:
    """`gold` is a table or, given the `data` file of its terms, in the task's layout; so may `answers` be.

    Without `answers`, a `Workbench` with the `engine` options ranks the `candidates`. The data and gold
    files of `train` serve as its taxonomy.
    """
    queries = read_semeval(data, gold) if data else _read_table(gold)
    if answers is None:
        if train:
            if engine.get("taxonomy") is not None:
                raise KindofError("give either a taxonomy or training files, not both")
            pairs = ((query.term, name) for query in read_semeval(*train) for name in query.hypernyms)
            engine["taxonomy"] = Taxonomy.from_pairs(pairs)
        terms, allowed = distinct(q.term for q in queries), read_terms(candidates) if candidates else None
        answers = Workbench(**engine).place(terms, top=DEPTH, candidates=allowed, ancestors=True)
    notes: tuple[str, ...] = ()
    if data and isinstance(answers, str | PathLike) and not reports.report_columns(answers):
        rankings = _lines_for(answers, data, len(queries))
    else:
        placed = reports.answers(answers)
        notes = reports.unanswered(
            [q.term for q in queries if fold(q.term) not in placed], len(queries), "terms"
        )
        rankings = [[found.chain[0] for found in placed.get(fold(query.term), ())] for query in queries]
    ranked = list(zip(queries, rankings, strict=True))
    groups = grouped(ranked, lambda entry: fold(entry[0].category))
    return Evaluation(
        _scores(ranked), {"category": {n: _scores(group) for n, group in groups.items()}}, notes
    )


def _scores(ranked: Sequence[tuple[Query, Sequence[str]]]) -> Scores:
    hits = np.array([_hits(query.hypernyms, ranking) for query, ranking in ranked])
    sizes, ranks = np.array([len(query.hypernyms) for query, _ in ranked]), np.arange(1, DEPTH + 1)
    precision = hits.cumsum(1) / np.minimum(ranks, sizes[:, None])
    measures = {"mrr": mean((hits / ranks).max(1)), "map": mean(precision.mean(1))}
    return Scores(
        {"terms": len(ranked)}, measures | {f"p@{k}": mean(precision[:, k - 1]) for k in (1, 3, 5, 15)}
    )


def _hits(gold: Sequence[str], ranking: Iterable[str]) -> list[bool]:
    """As the task's scorer has it, of a term with n gold hypernyms only the first n answers can hit."""
    wanted, given = set(map(fold, gold)), list(dict.fromkeys(map(fold, list(ranking)[:DEPTH])))[: len(gold)]
    return [name in wanted for name in given] + [False] * (DEPTH - len(given))


def read_semeval(data: StrPath, gold: StrPath) -> list[Query]:
    """Line for line, `data` has a term and its type, and `gold` its hypernyms, with tabs between."""
    terms = _lines(data)
    hypernyms = _lines_for(gold, data, len(terms))
    for line, cells in enumerate(terms or [[]], 1):
        if list(map(fold, cells[1:])) not in (["concept"], ["entity"]):
            raise KindofError.at(data, line, "expected a term, a tab, and Concept or Entity")
    if [] in hypernyms:
        raise KindofError.at(gold, hypernyms.index([]) + 1, "the line has no hypernyms")
    return [Query(term, names, kind) for (term, kind), names in zip(terms, hypernyms, strict=True)]


def _read_table(path: StrPath) -> list[Query]:
    if ".gold." in Path(path).name and Path(path).suffix == ".txt":
        raise KindofError.at(path, None, "has no terms; give the task's data file too, with --data")
    terms = grouped((link for link in read_gold(path) if link.true), lambda link: link.pair[0]).values()
    if not terms:
        raise KindofError.at(path, None, "holds no true links")
    return [Query(links[0].hyponym, [link.hypernym for link in links], links[0].category) for links in terms]


def _lines(path: StrPath, least: int = 0) -> list[list[str]]:
    """The cells of each line. Empty lines at the end go, as long as `least` lines remain."""
    lines = decode(read_bytes(path), Path(path)).bare_lines()
    cells = [list(filter(None, map(clean, line.split("\t")))) for line in lines]
    while len(cells) > least and not cells[-1]:
        cells.pop()
    return cells


def _lines_for(path: StrPath, data: StrPath, count: int) -> list[list[str]]:
    if len(lines := _lines(path, count)) != count:
        raise KindofError.at(path, None, f"has {len(lines):,} lines, but {data} has {count:,} terms")
    return lines
