"""Fit the network, and measure it on what was held out."""

import itertools
from collections import defaultdict

import numpy as np
import torch
from fit_judge.tables import Table
from scipy.optimize import nnls
from scipy.stats import mannwhitneyu
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss

from kindof.arrays import places_in_runs, ranks_within
from kindof.decide.features import CANDIDATES, COUNTS
from kindof.decide.learned import VOTERS
from kindof.decide.network import Network, Question

HIDDEN = (192, 64)
_TERMS, _LINKS = 64, 256
_SMALLER = 0.35
"""Half the time all counts are lowered by up to this much on their log scale, as in a smaller corpus."""
_VOTER_OFF = 0.02
"""How often each voter is silenced, so that the judge copes when a user switches one off."""


def proposing_weights(tables: list[Table]) -> dict[str, float]:
    names = tables[0].names
    signals = [place for place, name in enumerate(names) if f"{name}, best" in names]
    features = np.concatenate([table.features[:, signals] for table in tables]).astype(np.float64)
    right = np.concatenate([table.labels[:, Question.NEAR] for table in tables])
    root = np.linalg.cholesky(features.T @ features + 100 * np.eye(len(signals))).T
    weights = nnls(root, np.linalg.solve(root.T, features.T @ right))[0]
    return {
        names[place]: round(float(weight), 4)
        for place, weight in zip(signals, weights, strict=True)
        if weight > 2e-3
    }


def fit(tables: list[Table], proposing: dict[str, float], epochs: int) -> Network:
    torch.manual_seed(0)
    names = tables[0].names
    sample = np.concatenate([table.features[::20] for table in tables]).astype(np.float32)
    mean, spread = torch.tensor(sample.mean(axis=0)), torch.tensor(sample.std(axis=0) + 0.05)
    lessons = list(dict.fromkeys(table.name for table in tables))
    links = Batches([table for table in tables if table.labels[0, Question.LINK] >= 0], lessons, 1)
    terms = Batches([table for table in tables if table.labels[0, Question.LINK] < 0], lessons, CANDIDATES)
    sizes = (len(names), *HIDDEN, len(Question))
    layers = nn.ModuleList(nn.Linear(*pair) for pair in itertools.pairwise(sizes))
    shifts = nn.Parameter(torch.zeros(len(lessons), len(Question)))
    owner = torch.tensor([[name.startswith(f"{voter}: ") for name in names] for voter in VOTERS]).float()
    counts = torch.tensor([name.partition(": ")[2] in COUNTS for name in names])

    def answers(features: torch.Tensor, dropout: float, blanked: float = 0) -> torch.Tensor:
        off = (torch.rand(len(features), 1, len(VOTERS)) < _VOTER_OFF).float() @ owner
        smaller = (torch.rand(len(features), 1, 1) * 2 - 1).clamp(0) * _SMALLER * counts
        features = torch.where(counts, (features - smaller).clamp(0), features)
        values = (features * (1 - off) - mean) / spread
        values = nn.functional.dropout(torch.ones_like(values[:, :1]), blanked) * values
        with torch.autocast("cpu", torch.bfloat16):
            for layer in layers[:-1]:
                values = torch.relu(layer(values))
                values = nn.functional.dropout(values, dropout)
        return layers[-1](values.float())

    steps = epochs * len(terms.rows) // _TERMS
    optimiser = torch.optim.AdamW([*layers.parameters(), shifts], weight_decay=0.08, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps, pct_start=0.1)
    for _ in range(steps):
        features, labels, lesson, complete, weight = terms.draw(_TERMS)
        logits = (answers(features, 0.1, blanked=0.05) + (shifts[lesson] * ~complete[:, None])[:, None])[
            ..., 1:
        ]
        loss = placing_loss(logits, labels[..., 1:], weight)
        features, labels, lesson, _, weight = links.draw(_LINKS)
        logits = answers(features, 0.2)[:, 0, Question.LINK] + links.prior[lesson]
        loss = loss + 4 * log_loss(logits, labels[:, 0, Question.LINK], weight)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()

    with torch.no_grad():  # The scaling of the features is folded into the first layer.
        layers[0].weight /= spread
        layers[0].bias -= layers[0].weight @ mean
    arrays = {}
    for number, layer in enumerate(layers):
        arrays[f"weights {number}"] = layer.weight.detach().numpy().T.copy()
        arrays[f"biases {number}"] = layer.bias.detach().numpy()
    return Network(names, proposing, arrays)


def placing_loss(logits: torch.Tensor, labels: torch.Tensor, weight: torch.Tensor) -> torch.Tensor:
    """Log loss for calibration, and the log of the softmax mass on right answers for the ranking."""
    known, right = labels >= 0, labels > 0
    each = (log_loss(logits, right.float(), reduction="none") * known).sum(dim=1)
    spread = logits.masked_fill(~known, -30).log_softmax(dim=1)
    first = -spread.masked_fill(~right, -60).logsumexp(dim=1) * right.any(dim=1)
    return ((0.2 * each + first).sum(dim=1) * weight).mean()


class Batches:
    """The rows to fit on, grouped by term and padded to one width."""

    def __init__(self, tables: list[Table], lessons: list[str], width: int) -> None:
        tables = [table for table in tables if not table.held_out.all()]
        rows, facts, start = [], [], 0
        for table in tables:
            kept = np.flatnonzero(~table.held_out)
            groups = np.unique(table.groups[kept], return_inverse=True)[1]
            padded = np.full((groups.max() + 1, width), -1)
            padded[groups, places_in_runs(groups)] = start + kept
            rows.append(padded)
            facts += [(lessons.index(table.name), table.complete, table.weight)] * len(padded)
            start += len(table.features)
        self.rows = torch.tensor(np.concatenate(rows))
        self.facts = [torch.tensor(column) for column in zip(*facts, strict=True)]
        self.features = torch.from_numpy(np.concatenate([table.features for table in tables]))
        self.labels = torch.from_numpy(np.concatenate([table.labels for table in tables]))
        right = self.labels[self.rows[:, 0], Question.LINK].double().clamp(0)
        share = (self.facts[0].bincount(right, len(lessons)) + 1) / (
            self.facts[0].bincount(minlength=len(lessons)) + 2
        )
        self.prior = share.logit().float()

    def draw(self, count: int) -> tuple[torch.Tensor, ...]:
        chosen = torch.randint(len(self.rows), (count,))
        rows = self.rows[chosen]
        labels = self.labels[rows].masked_fill(rows[..., None] < 0, -1).float()
        return self.features[rows].float(), labels, *(column[chosen] for column in self.facts)


def report(network: Network, tables: list[Table]) -> None:
    links, tops, totals = defaultdict(list), defaultdict(list), defaultdict(int)
    for table in (table for table in tables if table.held_out.any()):
        answers = network.answers(table.features[table.held_out].T.astype(np.float32))
        labels, groups = table.labels[table.held_out], table.groups[table.held_out]
        if labels[0, Question.LINK] >= 0:
            links[table.name].append(np.column_stack((answers[:, Question.LINK], labels[:, Question.LINK])))
        else:
            ranks = ranks_within(
                groups, answers[:, Question.ANCESTOR if labels[0, Question.NEAR] < 0 else Question.NEAR]
            )
            proposed = len(np.unique(groups[labels[:, Question.ANCESTOR] > 0]))
            tops[table.name].append(
                [*labels[ranks == 0][:, [Question.NEAR, Question.ANCESTOR]].clip(0).sum(axis=0), proposed]
            )
            totals[table.name] += table.terms
    for name, parts in links.items():
        score, right = np.concatenate(parts).T
        area = mannwhitneyu(score[right > 0], score[right == 0]).statistic / right.sum() / (right == 0).sum()
        print(f"{name:28}auc {area:.3f} on {len(score)} held-out links")
    for name, parts in tops.items():
        near, right, proposed = np.sum(parts, axis=0) / totals[name]
        print(f"{name:28}likeliest near {near:.3f}, right {right:.3f}; a right one proposed {proposed:.3f}")
