"""A lesson as numbers: the features of its links, and of the candidates that the voters really propose."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from fit_judge.lessons import Answers, Lesson, is_held_out

from kindof.decide.features import Poll
from kindof.decide.learned import VOTERS
from kindof.decide.network import Question
from kindof.decide.setting import Setting
from kindof.evidence.pool import Evidence
from kindof.evidence.terms import Terms
from kindof.voters.ballot import Pairs
from kindof.voters.examples import BATCH

Item = TypeVar("Item")
_UNKNOWN = (0, 0, 0, 0.2, 0.5, 0.85)
"""The shares of a list that the sources may not define."""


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

    rng = np.random.default_rng(0)

    def poll_on(labels: list[str], together: bool = False, unknown: float = 0) -> Poll:
        terms = _forgotten(Terms.of(setting.evidence, labels), unknown, rng)
        poll = Poll(setting.ballot(terms, together), VOTERS, proposing or {})
        poll.weights = proposing or dict.fromkeys(poll.signals, 0.05)
        poll.any_ancestor = lesson.any_ancestor
        return poll

    def table(poll: Poll, pairs: Pairs, truth: np.ndarray, held: list[bool]) -> Table:
        features = dict(poll.features(pairs))
        values = np.array(list(features.values()), np.float16).T.copy()
        return Table(
            lesson.name,
            list(features),
            values,
            truth,
            pairs.rows,
            np.array(held)[pairs.rows],
            len(held),
            lesson.complete,
            lesson.weight,
        )

    for links in _parts(list(lesson.links)):
        poll = poll_on([term for term, _ in links])
        pairs = Pairs(
            poll.ballot, np.arange(len(links)), Terms.of(setting.evidence, [up for _, up in links]).ids
        )
        truth = np.full((len(links), len(Question)), -1, np.int8)
        truth[:, Question.LINK] = [lesson.links[link] for link in links]
        yield table(poll, pairs, truth, [is_held_out(term) for term, _ in links])
    for answers in lesson.terms, *lesson.lists:
        for labels in _parts(list(answers)):
            together = answers is not lesson.terms
            unknown = rng.choice(_UNKNOWN) if together else np.median(_UNKNOWN)
            poll = poll_on(labels, together, unknown * lesson.forgetting)
            pairs = poll.candidates(allowed, count)
            truth = marked(pairs, [answers[label] for label in labels], setting)
            yield table(poll, pairs, truth, [lesson.held_out] * len(labels))


def _forgotten(terms: Terms, share: float, rng: np.random.Generator) -> Terms:
    """Nearly all of a wordnet's terms are in a dictionary, and many of a user's are not.

    So some lose their definitions, and most of those all their other evidence too.
    """
    ids, lots = terms.ids, rng.random(len(terms))
    for parts, lost in (("senses",), share), (("counts", "all_hits", "context", "own_vectors"), 0.7 * share):
        terms.ids = np.where(lots < lost, -1, ids)
        for part in parts:
            getattr(terms, part)  # Each is kept as it is first read.
    terms.ids = ids
    return terms


def _parts(items: list[Item]) -> Iterator[list[Item]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))


def marked(pairs: Pairs, answers: list[Answers], setting: Setting) -> np.ndarray:
    truth = np.full((len(pairs.rows), len(Question)), -1, np.int8)
    size = setting.evidence.size
    for question in answers[0]:
        right = [(row, name) for row, answer in enumerate(answers) for name in answer[question]]
        names = list({name for _, name in right})
        ids = dict(zip(names, Terms.of(setting.evidence, names).ids.tolist(), strict=True))
        cells = np.array([row * size + ids[name] for row, name in right if ids[name] >= 0], np.int64)
        truth[:, question] = np.isin(pairs.rows * size + pairs.ids, cells)
    return truth
