"""The 2020 paper's figures, and calibration. The file's extension gives the format."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import cycle
from math import isnan
from pathlib import Path
from typing import Any

import numpy as np

from kindof.errors import KindofError, require
from kindof.evaluation.ablation import ALONE, IN_TURN
from kindof.evaluation.bootstrap import Estimate
from kindof.evaluation.measures import calibration, curve
from kindof.evaluation.results import AVERAGE, Evaluation, Scores
from kindof.evaluation.trials import ranking
from kindof.files import StrPath, replacing
from kindof.tables.write import check_folder

FORMATS = (".png", ".svg", ".pdf")
MOST_GROUPS = 20
_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00")  # Safe for the colour-blind.
_GREY = "#555555"
_STYLE = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.titlesize": 11,
    "grid.color": "#E5E5E5",
    "legend.frameon": False,
    "legend.fontsize": 9,
    "text.parse_math": False,
}
_CAPITALS = ("f1", "mrr", "map", "p@1", "p@3", "p@5", "p@15")
Axes = Any
Panel = Callable[[Axes], None]


def check_plot(path: StrPath) -> None:
    """Refuse, before any work is done, what would fail after it."""
    require("matplotlib", extra="plots", purpose="Plotting")
    if Path(path).suffix.lower() not in FORMATS:
        raise KindofError.at(path, None, f"cannot tell the format; end the name in {', '.join(FORMATS)}")
    check_folder(path)


def plot(evaluation: Evaluation, path: StrPath) -> None:
    """All that suits this evaluation, side by side."""
    if evaluation.by.get(ALONE):
        _save(
            path, [partial(_alone, evaluation), partial(_in_turn, evaluation)], len(evaluation.by[ALONE]) / 2
        )
        return
    tables = (evaluation.by.get(title, {}) for title in ("report", "certainty", "category", "compared with"))
    groups = {name: scores for table in tables for name, scores in list(table.items())[:MOST_GROUPS]}
    groups.pop(AVERAGE, None)
    bars = {"overall": evaluation.overall, **groups}
    _save(path, [*_score_panels({"": evaluation}), partial(_bars, bars)], len(bars))


def plot_curves(evaluations: Mapping[str, Evaluation], path: StrPath) -> None:
    """Precision against recall, and calibration, with a line for each language or system (Figure 3)."""
    if not (panels := _score_panels(evaluations)):
        raise KindofError("there are no scores to draw a curve from")
    _save(path, panels)


def plot_bars(scores: Mapping[str, Scores], path: StrPath) -> None:
    """Bars for each language or system (Figure 4)."""
    _save(path, [partial(_bars, scores)], len(scores))


def _save(path: StrPath, panels: Sequence[Panel], rows: float = 0) -> None:
    check_plot(path)
    from matplotlib import style
    from matplotlib.figure import Figure

    with style.context(["default", _STYLE]), replacing(path) as draft:
        size = 1.6 + 4.4 * len(panels), max(4.4, 1.2 + 0.42 * rows)
        figure = Figure(figsize=size, layout="constrained")
        for panel, axes in zip(panels, figure.subplots(1, len(panels), squeeze=False)[0], strict=True):
            panel(axes)
        figure.savefig(draft, dpi=150)


def _score_panels(evaluations: Mapping[str, Evaluation]) -> list[Panel]:
    ranked = {name: found for name, found in evaluations.items() if len(ranking(found.trials)[0])}
    probable = {name: found for name, found in ranked.items() if calibration(*ranking(found.trials))}
    return [partial(draw, found) for draw, found in ((_curves, ranked), (_calibration, probable)) if found]


def _curves(evaluations: Mapping[str, Evaluation], axes: Axes) -> None:
    for (name, found), colour in zip(evaluations.items(), cycle(_COLOURS)):
        recall, precision = curve(*ranking(found.trials), found.overall.counts["gold"])
        axes.plot([0, *recall], [precision[0], *precision], color=colour, label=name, drawstyle="steps-pre")
        reached = found.overall["recall"].value, found.overall["precision"].value
        axes.plot(*reached, "o", color=colour, markeredgecolor="white", markersize=9, zorder=3)
    axes.plot([], [], "o", color=_GREY, label="as the system decided")
    _unit_square(axes, "Precision and recall, down the ranking", "Recall", "Precision", "lower left")


def _calibration(evaluations: Mapping[str, Evaluation], axes: Axes) -> None:
    for (name, found), colour in zip(evaluations.items(), cycle(_COLOURS)):
        sizes, scores, shares = zip(*calibration(*ranking(found.trials)), strict=True)
        values, errors = _with_errors(shares)
        axes.errorbar(scores, values, errors, color=colour, alpha=0.45, linewidth=1.2, elinewidth=0.7)
        areas = 12 + 400 * np.array(sizes) / sum(sizes)
        axes.scatter(scores, values, areas, color=colour, edgecolor="white", zorder=3, clip_on=False)
        axes.plot([], [], "o", color=colour, label=name)
    axes.plot([0, 1], [0, 1], "--", color=_GREY, linewidth=1, label="perfect")
    _unit_square(axes, "Calibration (area: number of answers)", "Score", "Share that is true", "upper left")


def _unit_square(axes: Axes, title: str, across: str, up: str, corner: str) -> None:
    axes.set(title=title, xlabel=across, ylabel=up, xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    axes.set_box_aspect(1)
    axes.set_anchor("N")
    axes.grid()
    axes.legend(loc=corner)


def _bars(groups: Mapping[str, Scores], axes: Axes) -> None:
    """The first three measures that all groups have."""
    rows = list(groups.values())
    names = [name for name in rows[0].measures if all(name in row.measures for row in rows)][:3]
    height = 0.8 / max(len(names), 1)
    for place, (name, colour) in enumerate(zip(names, _COLOURS, strict=False)):
        values, errors = _with_errors(row[name] for row in rows)
        levels = np.arange(len(rows)) + (place - (len(names) - 1) / 2) * height
        whiskers = {"ecolor": _GREY, "elinewidth": 0.8}
        axes.barh(
            levels, values, height * 0.92, xerr=errors, color=colour, label=_title(name), error_kw=whiskers
        )
        for level, value in zip(levels, values, strict=True):
            axes.text(1.02, level, "-" if isnan(value) else f"{value:.2f}", va="center", fontsize=8)
    _name_rows(axes, list(groups))
    axes.set(xlim=(0, 1.1), xticks=np.linspace(0, 1, 6), xlabel="Lines show 95% intervals")
    axes.spines["bottom"].set_bounds(0, 1)
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, borderaxespad=0)


def _alone(evaluation: Evaluation, axes: Axes) -> None:
    table = evaluation.by[ALONE]
    values, errors = _with_errors(scores["change in f1"] for scores in table.values())
    axes.errorbar(values, range(len(table)), xerr=errors, fmt="o", color=_COLOURS[0], elinewidth=1)
    axes.axvline(0, color="black", linewidth=0.8)
    _name_rows(axes, list(table))
    whole = evaluation.overall["f1"].value
    axes.set(title="One voter left out", xlabel=f"Change in F1 from {whole:.2f}, with 95% interval")


def _in_turn(evaluation: Evaluation, axes: Axes) -> None:
    steps = {"none": evaluation.overall, **evaluation.by[IN_TURN]}
    for name, colour in zip(evaluation.overall.measures, _COLOURS, strict=False):
        values, low, high = np.array([scores[name] for scores in steps.values()]).T
        axes.plot(values, "o-", color=colour, label=_title(name), markersize=4, clip_on=False)
        axes.fill_between(range(len(steps)), low, high, color=colour, alpha=0.1, linewidth=0)
    labels = [f"{name} ({scores.counts['voters']})" for name, scores in steps.items()]
    axes.set_xticks(range(len(steps)), labels, rotation=40, ha="right", rotation_mode="anchor")
    axes.set(title="Ever more voters left out", xlabel="Last left out (voters that remain)", ylim=(0, 1.02))
    axes.grid(axis="y")
    axes.legend(loc="lower left")


def _name_rows(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), [name if len(name) <= 28 else name[:27] + "…" for name in names])
    axes.set_ylim(len(names) - 0.45, -0.55)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")


def _with_errors(estimates: Iterable[Estimate]) -> tuple[Any, Any]:
    """The values, and how far their intervals reach below and above."""
    values, low, high = np.array(list(estimates)).T
    return values, np.nan_to_num([values - low, high - values]).clip(0)


def _title(measure: str) -> str:
    return measure.upper() if measure in _CAPITALS else measure.capitalize()
