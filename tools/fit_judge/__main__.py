"""Fit the shipped judge, and print its figures on what was held out.

DATA holds corpora/LANG, dictionaries/LANG and bench/tasks. WORDNET is Princeton's database folder.
"""

import argparse
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path

import torch
from fit_judge.lessons import lessons
from fit_judge.tables import tabulate
from fit_judge.train import fit, proposing_weights, report

import kindof
from kindof.decide.features import CANDIDATES
from kindof.decide.network import SHIPPED
from kindof.evidence.pool import Evidence
from kindof.sources import open_evidence


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("wordnet", type=Path)
    parser.add_argument("--epochs", type=int, default=7)
    parser.add_argument("--indexes", type=Path, help="where to keep the index of each language between runs")
    args = parser.parse_args()
    torch.set_num_threads(1)
    with tempfile.TemporaryDirectory() as scratch:

        @cache
        def evidence(lang: str, starter_only: bool) -> Evidence:
            index = (args.indexes or Path(scratch)) / lang
            if not index.exists():
                books = [args.data / "dictionaries" / lang]
                kindof.index(args.data / "corpora" / lang, dictionaries=books, lang=lang, out=index)
            return open_evidence(None if starter_only else index, lang, starter=True)

        taught = list(lessons(args.data / "bench" / "tasks", args.wordnet))
        # The weights that choose candidates come first, from a wide choice for a few of the terms.
        few = (
            replace(lesson, terms=dict(list(lesson.terms.items())[::10]), lists=lesson.lists[1::6])
            for lesson in taught
            if lesson.name == "members-en"
        )
        weights = proposing_weights(
            [
                t
                for part in few
                for t in tabulate(part, evidence(part.lang, part.starter_only), None, 3 * CANDIDATES)
            ]
        )
        tables = [
            table
            for lesson in taught
            for table in tabulate(lesson, evidence(lesson.lang, lesson.starter_only), weights, CANDIDATES)
        ]
    network = fit(tables, weights, args.epochs)
    network.write(SHIPPED)
    report(network, tables)


if __name__ == "__main__":
    main()
