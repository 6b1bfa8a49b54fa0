"""Fit one round's network."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import torch
from fit_arranger.domains import Domain
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss

from kindof import sparse
from kindof.arrays import places_in_runs
from kindof.decide.arrange.roster import Roster
from kindof.decide.arrange.rounds import Contest
from kindof.decide.learned import Learned, Parameters
from kindof.decide.network import Network
from kindof.evidence.pool import Evidence

HIDDEN = (96, 32)
_TERMS = 128
_DROPOUT = 0.3
"""So many of the features are hidden from each term, or the network learns the few large parents by heart."""
_THESAURUS_WEIGHT = 2.5
"""Wordnets supply most of the terms, but users' lists are more like the other sources."""


@dataclass(frozen=True)
class Exercise:
    domain: Domain
    contest: Contest
    truth: np.ndarray
    """A row per link: whether it leads to a parent, and whether to any ancestor."""
    taught: np.ndarray
    """For each link, whether it may be fitted on."""


def exercise(domain: Domain, evidence: Evidence, asked: set[str]) -> Exercise:
    names = [domain.root, *sorted(domain.parents)]
    roster = Roster(evidence, [domain.root if domain.named else "", *names[1:]])
    contest = Contest(roster, Learned(roster.setting, Parameters(), frozenset()))
    ancestors = {name: domain.ancestors(name) for name in names}
    links = [(names[row], names[column]) for row, column in zip(contest.rows, contest.columns, strict=True)]
    truth = np.array([(up in domain.parents[term], up in ancestors[term]) for term, up in links])
    if domain.is_thesaurus:  # It may file a school bus under education, but that is still a bus.
        is_head = sparse.cells(contest.draft.clues.signals["head"], contest.rows, contest.columns) == 1
        truth[is_head & ~truth[:, 1]] = True
    return Exercise(domain, contest, truth, np.array([term not in asked for term, _ in links]))


def fit(exercises: Sequence[Exercise], epochs: int, seed: int) -> Network:
    torch.manual_seed(seed)
    names = list(exercises[0].contest.features)
    tables = [np.array(list(e.contest.features.values()), np.float16).T[e.taught] for e in exercises]
    features = torch.from_numpy(np.concatenate(tables))
    truth = torch.from_numpy(np.concatenate([e.truth[e.taught] for e in exercises]))
    places = places_in_runs(
        np.concatenate([e.contest.rows[e.taught] * len(exercises) + n for n, e in enumerate(exercises)])
    )
    terms = np.cumsum(places == 0) - 1
    padded = np.full((terms[-1] + 1, places.max() + 1), -1)
    padded[terms, places] = np.arange(len(places))
    rows, sample = torch.from_numpy(padded), features[::20].float()
    mean, spread = sample.mean(dim=0), sample.std(dim=0) + 0.05
    weights = np.concatenate(
        [np.full(e.taught.sum(), _THESAURUS_WEIGHT if e.domain.is_thesaurus else 1.0) for e in exercises]
    )

    sizes = (len(names), *HIDDEN, 2)
    layers = nn.ModuleList(nn.Linear(*pair) for pair in pairwise(sizes))
    steps = epochs * len(rows) // _TERMS
    optimiser = torch.optim.AdamW(layers.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps, pct_start=0.1)
    drawn = torch.multinomial(torch.from_numpy(weights[places == 0]), steps * _TERMS, replacement=True)
    for batch in drawn.split(_TERMS):
        chosen = rows[batch]
        scale = nn.functional.dropout((1 / spread).expand(_TERMS, 1, -1), _DROPOUT)
        values = features[chosen].float().sub_(mean).mul_(scale)
        with torch.autocast("cpu", torch.bfloat16):
            for layer in layers[:-1]:
                values = torch.relu(layer(values))
        optimiser.zero_grad()
        _loss(layers[-1](values.float()), truth[chosen], chosen >= 0).backward()
        optimiser.step()
        schedule.step()

    with torch.no_grad():
        layers[0].weight /= spread
        layers[0].bias -= layers[0].weight @ mean
    arrays = {}
    for number, layer in enumerate(layers):
        arrays[f"weights {number}"] = layer.weight.detach().numpy().T.copy()
        arrays[f"biases {number}"] = layer.bias.detach().numpy()
    return Network(names, {}, arrays)


def _loss(logits: torch.Tensor, truth: torch.Tensor, real: torch.Tensor) -> torch.Tensor:
    """A softmax over a term's candidates and "none of them", and the log loss on being an ancestor."""
    direct = nn.functional.pad(logits[..., 0].masked_fill(~real, -60), (0, 1))
    right = truth[..., 0] & real
    right = torch.cat((right, ~right.any(dim=1, keepdim=True)), dim=1)
    parent = -direct.log_softmax(dim=1).masked_fill(~right, -90).logsumexp(dim=1)
    ancestor = log_loss(logits[..., 1], truth[..., 1].float(), reduction="none") * real
    return (parent + 0.15 * ancestor.sum(dim=1)).mean()
