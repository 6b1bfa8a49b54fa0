"""Verdicts against links marked true or false (2020 paper, Table 1 and Figure 3)."""

from collections.abc import Sequence
from math import inf, isnan
from typing import Any

import numpy as np

from kindof.decide.results import Judgement
from kindof.evaluation import reports
from kindof.evaluation.baseline import overlaps
from kindof.evaluation.bootstrap import Estimate, mean, ratio
from kindof.evaluation.gold import Gold, GoldLink, Synonyms, load_gold
from kindof.evaluation.measures import auc, average_precision, calibration, calibration_error
from kindof.evaluation.results import Evaluation, Scores, Trial, grouped
from kindof.evaluation.trials import asserting, by_category, ranking, scored
from kindof.tables import fold
from kindof.taxonomy.graph import Taxonomy
from kindof.workbench import Workbench

_VERDICTS = ("drop", "unsure", "keep")


def evaluate_pruning(
    gold: Gold,
    answers: reports.Judged | None = None,
    *,
    synonyms: Synonyms = None,
    threshold: float | None = None,
    **engine: Any,
) -> Evaluation:
    """Without `answers`, a `Workbench` with the `engine` options judges the links.

    A link counts as asserted where its verdict is `keep`, or where it scores `threshold` if that is given.
    """
    links = load_gold(gold, synonyms, labelled=True)
    if answers is None:
        answers = Workbench(unlabelled(links), **engine).prune()
    trials = pruning_trials(links, reports.judgements(answers), threshold)
    notes = reports.unanswered([f"{t.term} > {t.gold}" for t in trials if not t.answer], len(trials), "links")
    kept = scored(trials)
    measures = kept.measures | _dropping(trials) | _ranking(trials)
    verdicts = grouped(trials, lambda trial: trial.answer)
    systems = {
        "substring baseline": scored(asserting(t, overlaps(fold(t.term), fold(t.gold))) for t in trials)
    }
    if "unsure" in verdicts:
        systems["keep or unsure"] = scored(asserting(t, t.answer in ("keep", "unsure")) for t in trials)
    tables = {
        "category": by_category(trials),
        "verdict": {
            verdict: Scores({"links": len(group)}, {"true": mean([trial.wanted for trial in group])})
            for verdict, group in verdicts.items()
        },
        "compared with": systems,
    }
    return Evaluation(Scores({"links": len(trials)} | kept.counts, measures), tables, notes, tuple(trials))


def unlabelled(links: Sequence[GoldLink]) -> Taxonomy:
    """Sorted, so that the order of a gold file gives nothing away."""
    return Taxonomy.from_pairs(sorted((link.hyponym, link.hypernym) for link in links))


def pruning_trials(
    links: Sequence[GoldLink], judgements: Sequence[Judgement], threshold: float | None = None
) -> list[Trial]:
    """Of several judgements on one pair of terms, as for two senses, the most favourable counts."""
    ordered = sorted(judgements, key=lambda found: (_VERDICTS.index(found.verdict), found.score))
    judged = {(fold(found.hyponym), fold(found.hypernym)): found for found in ordered}
    trials = []
    for link in links:
        trial = Trial(link.hyponym, link.hypernym, link.category, link.true, given=False, right=False)
        pairs = [(fold(link.hyponym), name) for name in link.names]
        if found := next((judged[pair] for pair in pairs if pair in judged), None):
            verdict = found.verdict if threshold is None else "keep" if found.score >= threshold else "drop"
            trial = asserting(trial._replace(answer=verdict, score=found.score), verdict == "keep")
        trials.append(trial)
    return trials


def _dropping(trials: Sequence[Trial]) -> dict[str, Estimate]:
    true, dropped = np.array([(trial.wanted, trial.answer in ("drop", "")) for trial in trials]).T
    return {"caught": ratio(dropped & ~true, ~true), "lost": ratio(dropped & true, true)}


def _ranking(trials: Sequence[Trial]) -> dict[str, Estimate]:
    """Links without a score rank last."""
    if all(isnan(trial.score) for trial in trials):
        return {}
    scores = [-inf if isnan(trial.score) else trial.score for trial in trials]
    true = [trial.wanted for trial in trials]
    measures = {"auc": auc(scores, true), "average precision": average_precision(scores, true)}
    if bins := calibration(*ranking(trials)):
        measures["calibration error"] = calibration_error(bins)
    return measures
