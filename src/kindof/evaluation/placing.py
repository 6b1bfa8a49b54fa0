"""Each term's best place against a gold standard (2020 paper, Tables 1 and 2)."""

from collections.abc import Mapping, Sequence
from math import nan
from typing import Any

from kindof.evaluation import reports
from kindof.evaluation.baseline import substrings
from kindof.evaluation.bootstrap import mean
from kindof.evaluation.gold import Gold, GoldLink, Synonyms, distinct, load_gold
from kindof.evaluation.reports import Answer
from kindof.evaluation.results import Evaluation, Scores, Trial, grouped
from kindof.evaluation.trials import asserting, by_category, scored
from kindof.tables import fold
from kindof.workbench import Workbench

_UNPLACED = Answer("", (), nan, "")


def evaluate_placing(
    gold: Gold,
    answers: reports.Placed | None = None,
    *,
    synonyms: Synonyms = None,
    direct: bool = False,
    **engine: Any,
) -> Evaluation:
    """Without `answers`, a `Workbench` with the `engine` options, `taxonomy` among them, places the terms.

    A gold hypernym may stand anywhere on the chain, unless it must be `direct`.
    """
    links = load_gold(gold, synonyms)
    terms = distinct(link.hyponym for link in links)
    placed = reports.answers(Workbench(**engine).place(terms) if answers is None else answers)
    keys = list(map(fold, terms))
    notes = reports.unanswered([key for key in keys if key not in placed], len(keys), "terms")
    trials = placing_trials(links, placed, direct)
    overall = scored(trials)
    measures = overall.measures | {"placed": mean([bool(placed.get(key)) for key in keys])}
    tables = {
        "category": by_category(trials),
        "certainty": {
            level: scored(t if t.certainty == level else asserting(t, False) for t in trials)
            for level in grouped(trials, lambda trial: trial.certainty)
        },
        "compared with": {"substring baseline": scored(placing_trials(links, _baseline(links), direct))},
    }
    counts = {"terms": len(terms)} | overall.counts
    return Evaluation(Scores(counts, measures), tables, (*_reading(links), *notes), tuple(trials))


def placing_trials(
    links: Sequence[GoldLink], placed: Mapping[str, Sequence[Answer]], direct: bool = False
) -> list[Trial]:
    """A trial per link where some links are marked false, as in the paper's Dataset 1; or else per term."""
    by_term = all(link.true for link in links)
    items = grouped(links, lambda link: link.pair[0]).values() if by_term else ([link] for link in links)
    trials = []
    for item in items:
        first = item[0]
        best = next(iter(placed.get(first.pair[0], ())), _UNPLACED)
        reached = set(map(fold, best.chain[:1] if direct else best.chain))
        found = any(reached.intersection(link.names) for link in item)
        given = bool(best.chain) if by_term else found
        expected = " | ".join(link.hypernym for link in item)
        trial = Trial(first.hyponym, expected, first.category, first.true, given, found and first.true)
        trial = trial._replace(answer=" > ".join(best.chain), certainty=best.certainty)
        trials.append(trial._replace(score=best.score) if given else trial)
    return trials


def _baseline(links: Sequence[GoldLink]) -> dict[str, list[Answer]]:
    found = substrings({link.pair[0] for link in links}, (name for link in links for name in link.names))
    return {term: [Answer(term, (name,), nan, "") for name in names] for term, names in found.items()}


def _reading(links: Sequence[GoldLink]) -> list[str]:
    """How the gold standard was understood."""
    notes = [
        "No link is marked false, so terms are counted: each is right if it has any of its gold hypernyms."
        if all(link.true for link in links)
        else "Some links are marked false, so links are counted: each is given if the term's chain has it."
    ]
    if listed := next((name for link in links for name in link.names if ", " in name), None):
        notes.append(f"{listed!r} was read as one hypernym; put | between several.")
    return notes
