"""A lesson as numbers: the features of its links, and of the candidates that the voters really propose."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from fit_judge.lessons import Lesson, is_held_out
from kindof.decide.features import Poll
from kindof.decide.learned import VOTERS
from kindof.decide.network import Question
from kindof.decide.setting import Setting
from kindof.evidence.pool import Evidence
from kindof.evidence.terms import Terms
from kindof.voters.ballot import Pairs
from kindof.voters.examples import batches


@dataclass(frozen=True)
class Table:
    name: str
    names: list[str]
    features: np.ndarray
    """A row per pair."""
    labels: np.ndarray
    """A column per Question: 1, 0, or -1 for unknown."""
    groups: np.ndarray
    """The term of each pair, ascending."""
    held_out: np.ndarray
    terms: int
    complete: bool
    weight: float


def tabulate(
    lesson: Lesson, evidence: Evidence, proposing: dict[str, float] | None, count: int
) -> Iterator[Table]:
    setting = Setting(evidence, lesson.taxonomy)
    allowed = setting.is_node(np.arange(setting.evidence.size)) if lesson.closed else None
    links, terms = list(lesson.links), list(lesson.terms)
    for rows in batches(len(links or terms)):
        labels = [links[row][0] for row in rows] if links else [terms[row] for row in rows]
        poll = Poll(setting.ballot(Terms.of(setting.evidence, labels)), VOTERS)
        if links:
            hypernyms = Terms.of(setting.evidence, [links[row][1] for row in rows])
            pairs = Pairs(poll.ballot, np.arange(len(rows)), hypernyms.ids)
        else:
            pairs = poll.candidates(
                proposing or defaultdict(float, dict.fromkeys(poll.signals, 1.0)), allowed, count
            )
        truth = np.full((len(pairs.rows), len(Question)), -1, np.int8)
        if links:
            truth[:, Question.LINK] = [lesson.links[links[row]] for row in rows]
        else:
            _mark(truth, pairs, [lesson.terms[label] for label in labels], setting)
        features = dict(poll.features(pairs))
        held = np.array([lesson.held_out or (bool(links) and is_held_out(label)) for label in labels])
        values = np.array(list(features.values()), np.float16).T.copy()
        yield Table(
            lesson.name,
            list(features),
            values,
            truth,
            pairs.rows,
            held[pairs.rows],
            len(rows),
            lesson.complete,
            lesson.weight,
        )


def _mark(truth: np.ndarray, pairs: Pairs, answers: list[dict[Question, set[str]]], setting: Setting) -> None:
    size = setting.evidence.size
    for question in answers[0]:
        right = [(row, name) for row, answer in enumerate(answers) for name in answer[question]]
        names = list({name for _, name in right})
        ids = dict(zip(names, Terms.of(setting.evidence, names).ids.tolist(), strict=True))
        cells = np.array([row * size + ids[name] for row, name in right if ids[name] >= 0], np.int64)
        truth[:, question] = np.isin(pairs.rows * size + pairs.ids, cells)
