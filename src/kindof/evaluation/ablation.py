"""What each voter contributes (2020 paper, section 4.3)."""

from collections.abc import Sequence
from functools import cache
from typing import Any, Literal

from kindof.evaluation import reports
from kindof.evaluation.gold import Gold, Synonyms, distinct, load_gold
from kindof.evaluation.measures import f1_change
from kindof.evaluation.placing import placing_trials
from kindof.evaluation.pruning import pruning_trials, unlabelled
from kindof.evaluation.results import Evaluation, Scores, Trial
from kindof.evaluation.trials import outcomes, scored
from kindof.progress import Progress, silent
from kindof.workbench import Workbench

ALONE, IN_TURN = "left out", "also left out"


def ablate(
    gold: Gold,
    task: Literal["place", "prune"] = "place",
    *,
    synonyms: Synonyms = None,
    direct: bool = False,
    without: Sequence[str] = (),
    progress: Progress = silent,
    **engine: Any,
) -> Evaluation:
    """Leave out each voter alone; then ever more of them, the least missed first, until one remains."""
    links = load_gold(gold, synonyms, labelled=task == "prune")
    if task == "prune":
        engine["taxonomy"] = unlabelled(links)
    voters = [name for name in Workbench(without=without, **engine).voters if name not in without]
    runs = max(2 * len(voters) - 1, 1)

    @cache
    def trials(*absent: str) -> list[Trial]:
        progress("Leaving out voters", trials.cache_info().currsize, runs)
        bench = Workbench(without=(*without, *absent), **engine)
        if task == "prune":
            return pruning_trials(links, bench.prune())
        return placing_trials(links, reports.answers(bench.place(distinct(k.hyponym for k in links))), direct)

    def lacking(*absent: str) -> Scores:
        right, given, wanted = outcomes(trials())
        change = f1_change((right, given), outcomes(trials(*absent))[:2], wanted)
        measures = scored(trials(*absent)).measures | {"change in f1": change}
        return Scores({"voters": len(voters) - len(absent)}, measures)

    alone = {name: lacking(name) for name in voters} if len(voters) > 1 else {}
    order = sorted(alone, key=lambda name: -alone[name]["f1"].value)
    tables = {
        ALONE: {name: alone[name] for name in reversed(order)},
        IN_TURN: {name: lacking(*order[:count]) for count, name in enumerate(order[:-1], 1)},
    }
    whole = scored(trials())
    notes = (f"The last voter left is {order[-1]}.",) if order else ()
    return Evaluation(Scores({"voters": len(voters)} | whole.counts, whole.measures), tables, notes)
