"""Measure kindof, or any other system, against a gold standard, a wordnet or raters."""

from kindof.evaluation.ablation import ablate
from kindof.evaluation.bootstrap import Estimate
from kindof.evaluation.discovery import evaluate_discovery
from kindof.evaluation.gold import GoldLink, read_gold
from kindof.evaluation.overlap import evaluate_edges, evaluate_wordnet
from kindof.evaluation.placing import evaluate_placing
from kindof.evaluation.plots import plot, plot_bars, plot_curves
from kindof.evaluation.pruning import evaluate_pruning
from kindof.evaluation.raters import evaluate_ratings
from kindof.evaluation.results import Evaluation, Scores, compare
from kindof.evaluation.sheets import write_sheets

__all__ = [
    "Estimate",
    "Evaluation",
    "GoldLink",
    "Scores",
    "ablate",
    "compare",
    "evaluate_discovery",
    "evaluate_edges",
    "evaluate_placing",
    "evaluate_pruning",
    "evaluate_ratings",
    "evaluate_wordnet",
    "plot",
    "plot_bars",
    "plot_curves",
    "read_gold",
    "write_sheets",
]
