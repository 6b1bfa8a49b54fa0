"""Fit the second opinion that `--encoder` gives, on a sample of the judge's own lessons.

    python tools/fit_encoder.py --tasks DIR --wordnet DIR --index DIR [--index DIR]...

It need not be run again when the judge is refitted, only when voters/encoder.py changes.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from fit_judge.lessons import Lesson, answers_above, is_held_out, lessons
from fit_judge.tables import Table, marked
from fit_judge.train import Batches, placing_loss
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss

from kindof.decide.features import Poll
from kindof.decide.learned import VOTERS
from kindof.decide.network import Question, shipped_network
from kindof.decide.second_opinion import OPINION, SECONDED, SHIPPED, seconded
from kindof.decide.setting import Setting
from kindof.evidence.encoder import open_encoder
from kindof.evidence.pool import Evidence
from kindof.evidence.terms import Terms
from kindof.sources import open_evidence
from kindof.store import Arrays
from kindof.voters.ballot import Pairs

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_BACKGROUND = (
    *("term: frequency", "term: senses", "term: phrase", "hypernym: frequency"),
    *("taxonomy: size", "any ancestor"),
)
_TERMS, _LINKS, _OF_A_KIND, _CANDIDATES = 2400, 4000, 5, 24
"""Encoding is slow, so only this much of the lessons is used."""
_HIDDEN, _STEPS = 24, 1500


def samples(given: Iterable[Lesson]) -> Iterator[Lesson]:
    rng, taken = random.Random(0), Counter[str]()
    for lesson in map(_unheld, given):
        taken[lesson.name] += 1
        if not lesson.held_out and not lesson.starter_only and taken[lesson.name] <= _OF_A_KIND:
            links = [item for item in lesson.links.items() if not is_held_out(item[0][0])]
            terms = [item for answers in (lesson.terms, *lesson.lists) for item in answers.items()]
            yield replace(
                lesson,
                links=dict(rng.sample(links, min(len(links), _LINKS))),
                terms=dict(rng.sample(terms, min(len(terms), _TERMS // taken[lesson.name]))),
            )


def _unheld(lesson: Lesson) -> Lesson:
    """A Spanish or French placing task is held out, but its taxonomy's own members show thin evidence."""
    if not lesson.name.startswith("placement") or lesson.lang == "en":
        return lesson
    taxonomy = lesson.taxonomy
    terms = {term: answers_above(taxonomy, [term], lambda node: True) for term in taxonomy.parents}
    return Lesson(f"members-{lesson.lang}", lesson.lang, taxonomy, terms=terms, weight=0.25)


def tabulate(lesson: Lesson, evidence: Evidence) -> Table:
    """The features that the second opinion hears, and after them the judge's log odds."""
    setting, judge = Setting(evidence, lesson.taxonomy), shipped_network()
    terms = Terms.of(setting.evidence, [term for term, _ in lesson.links] or list(lesson.terms))
    poll = Poll(setting.ballot(terms), (*VOTERS, "encoder"), judge.proposing)
    poll.any_ancestor = lesson.any_ancestor
    if lesson.links:
        hypernyms = Terms.of(setting.evidence, [hypernym for _, hypernym in lesson.links])
        pairs = Pairs(poll.ballot, np.arange(len(terms)), hypernyms.ids)
        truth = np.full((len(terms), len(Question)), -1, np.int8)
        truth[:, Question.LINK] = list(lesson.links.values())
    else:
        allowed = setting.is_node(np.arange(setting.evidence.size)) if lesson.closed else None
        pairs = seconded(poll, poll.candidates(allowed, _CANDIDATES), allowed)
        truth = marked(pairs, list(lesson.terms.values()), setting)
    features = dict(poll.features(pairs))
    heard = [*(name for name in features if name.startswith("encoder: ")), *_BACKGROUND]
    odds = judge.answers(judge.table(features.items(), len(truth)))
    values = np.column_stack((*(features[name] for name in heard), odds)).astype(np.float32)
    held_out = np.zeros(len(truth), bool)
    return Table(
        lesson.name, heard, values, truth, pairs.rows, held_out, len(terms), lesson.complete, lesson.weight
    )


def fit(tables: list[Table]) -> Arrays:
    torch.manual_seed(0)
    width, names = len(tables[0].names), list(dict.fromkeys(table.name for table in tables))
    sample = torch.tensor(np.concatenate([table.features[::10, :width] for table in tables]))
    mean, spread = sample.mean(dim=0), sample.std(dim=0) + 0.05
    links = Batches([table for table in tables if table.labels[0, Question.LINK] >= 0], names, 1)
    terms = Batches(
        [table for table in tables if table.labels[0, Question.LINK] < 0], names, _CANDIDATES + SECONDED
    )
    first, last = nn.Linear(width, _HIDDEN), nn.Linear(_HIDDEN, 2 * len(Question))
    for start_as_the_judge in last.parameters():
        nn.init.zeros_(start_as_the_judge)
    shifts = nn.Parameter(torch.zeros(len(names), len(Question)))

    def answers(features: torch.Tensor) -> torch.Tensor:
        trust, shift = last(torch.relu(first((features[..., :width] - mean) / spread))).chunk(2, dim=-1)
        return features[..., width:] * (1 + torch.tanh(trust) / 2) + shift

    layers = {"params": [*first.parameters(), *last.parameters()], "weight_decay": 0.3}
    optimiser = torch.optim.AdamW([layers, {"params": [shifts], "weight_decay": 0}])
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, [5e-3, 5e-2], total_steps=_STEPS, pct_start=0.1)
    for _ in range(_STEPS):
        features, labels, lesson, complete, weight = terms.draw(128)
        logits = answers(features) + (shifts[lesson] * ~complete[:, None])[:, None]
        loss = placing_loss(logits[..., 1:], labels[..., 1:], weight)
        features, labels, lesson, _, weight = links.draw(512)
        logits = answers(features)[:, 0, Question.LINK] + links.prior[lesson]
        loss = loss + 4 * log_loss(logits, labels[:, 0, Question.LINK], weight)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    scaled = first.weight / spread
    arrays = (scaled.T, first.bias - scaled @ mean, last.weight.T, last.bias)
    keys = ("weights 0", "biases 0", "weights 1", "biases 1")
    return {key: array.detach().numpy().copy() for key, array in zip(keys, arrays, strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tasks", type=Path, required=True, help="the benchmark's tasks")
    parser.add_argument("--wordnet", type=Path, required=True, help="Princeton WordNet's database files")
    parser.add_argument("--index", action="append", required=True, help="an index, for each language")
    args, encoder = parser.parse_args(), open_encoder(ENCODER)
    opened = (replace(open_evidence(index, None, starter=True), encoder=encoder) for index in args.index)
    evidence = {one.language.code: one for one in opened}
    tables = [
        tabulate(lesson, evidence[lesson.lang]) for lesson in samples(lessons(args.tasks, args.wordnet))
    ]
    OPINION.write(SHIPPED, fit(tables), features=tables[0].names)


if __name__ == "__main__":
    main()
