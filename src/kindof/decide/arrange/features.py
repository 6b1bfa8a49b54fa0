"""The clues about a link as numbers that hold no word. They stay the same from round to round."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from kindof import sparse
from kindof.arrays import Floats, Ints, unit
from kindof.decide.arrange.clues import Clues, Inquiry
from kindof.decide.arrange.roster import ROOT
from kindof.decide.network import Question, probability
from kindof.evidence.tables import Count
from kindof.voters.ballot import Measures
from kindof.voters.examples import batches

Features = Iterator[tuple[str, Floats]]
_COUNTS = Count.FREQUENCY, Count.IN_DEFINITIONS, Count.AS_GENUS, Count.AS_HYPERNYM


def link_features(inquiry: Inquiry, rows: Ints, columns: Ints) -> Features:
    answers = inquiry.answers(rows, inquiry.roster.terms.ids[columns])
    for question in Question.PARENT, Question.NEAR, Question.ANCESTOR, Question.LINK, Question.USUAL:
        yield f"judge: {question.name.lower()}", np.clip(answers[:, question] / 4, -2, 2)
        yield f"judge: {question.name.lower()}, likely", probability(answers[:, question])
    for name, scores in inquiry.clues.signals.items():
        yield name, damped(sparse.cells(scores, rows, columns))
        yield f"{name}, reversed", damped(sparse.cells(scores, columns, rows))
        yield f"{name}, best", damped(sparse.row_maxima(scores))[rows]
        yield f"{name}, of all", counted(sparse.column_sums(scores))[columns]
    yield from _likeness(inquiry, rows, columns)
    yield from _parents_side(inquiry.clues, rows, columns)
    for name, values in {**_profile(inquiry), **_standing(inquiry.clues)}.items():
        yield f"term: {name}", values[rows]
        yield f"parent: {name}", values[columns]
    yield "parent: root", (columns == ROOT).astype(np.float32)
    yield "list: size", np.full(len(rows), counted(np.array(inquiry.roster.size)))


def _likeness(inquiry: Inquiry, rows: Ints, columns: Ints) -> Features:
    wording, vectors = inquiry.wording, inquiry.clues.vectors
    bags = {**inquiry.clues.bags, "stems": wording.stems, "head word": wording.head}
    for ours, theirs in (
        *product(("head", "modifiers", "kinds", "gloss", "wider gloss"), ("head", "modifiers")),
        *product(("kinds", "gloss"), repeat=2),
        *((name, name) for name in ("head word", "letters", "wider gloss")),
        ("stems", "gloss"),
    ):
        yield f"shared: {ours}, {theirs}", damped(sparse.row_dots(bags[ours], rows, bags[theirs], columns))
    for ours, theirs in (
        *((name, name) for name in vectors),
        *product(("kinds", "gloss", "modifiers"), ("topic",)),
        *product(("topic",), ("gloss", "modifiers")),
    ):
        yield f"cosine: {ours}, {theirs}", dots(vectors[ours], rows, vectors[theirs], columns)


def _parents_side(clues: Clues, rows: Ints, columns: Ints) -> Features:
    """What may stand above the parent, and its modifiers that the term lacks: an oboe is no bass drum."""
    for name in "head", "judged", "contains":
        yield f"{name}, parent's best", damped(sparse.row_maxima(clues.signals[name]))[columns]
    head, modifiers = clues.bags["head"], sparse.shares(sparse.binary(clues.bags["modifiers"]))
    shared = sparse.row_dots(sparse.binary(head + modifiers), rows, modifiers, columns)
    lacking = sparse.row_sums(modifiers)[columns] - shared
    yield "lacking modifiers", lacking
    yield "lacking modifiers, same head", lacking * sparse.row_dots(head, rows, head, columns)


def _standing(clues: Clues) -> Measures:
    """How central a term's words are to the list. One that echoes the root is often a broad category."""
    bags, vectors = clues.bags, clues.vectors
    head, modifiers = bags["head"], sparse.binary(bags["modifiers"])
    root = (head[[ROOT]] + bags["modifiers"][[ROOT]]).toarray()[0]
    as_head, as_modifier = sparse.column_sums(head), sparse.column_sums(modifiers)
    return {
        **{f"root in {name}": damped(bags[name] @ root) for name in ("head", "modifiers", "gloss")},
        "near root": vectors["meaning"] @ vectors["meaning"][ROOT],
        "modifiers near root": vectors["modifiers"] @ vectors["topic"][ROOT],
        "shared head stem": counted(head @ as_head),
        "shared modifiers": counted(sparse.shares(modifiers) @ as_modifier),
        "head as modifier": counted(head @ as_modifier),
        "modifier as head": counted(modifiers @ as_head),
    }


def _profile(inquiry: Inquiry) -> Measures:
    counts, wording, meaning = inquiry.roster.terms.counts, inquiry.wording, inquiry.ballot.meaning_vectors
    return {
        **{count.name.lower(): counted(counts[:, count]) for count in _COUNTS},
        "proper": counts[:, Count.PROPER] / (counts[:, Count.FREQUENCY] + 1),
        "senses": np.log1p(inquiry.ballot.sense_totals),
        "words": np.array([min(len(words), 4) / 4 for words in wording.words]),
        "has head": np.array([bool(heads) for heads in wording.heads], np.float32),
        "shared head": counted(wording.head @ sparse.column_sums(wording.head)),
        "surest kind": sparse.row_maxima(inquiry.kinds),
        "typical": meaning @ unit(meaning.sum(axis=0, keepdims=True))[0],
    }


def dots(ours: Floats, rows: Ints, theirs: Floats, columns: Ints) -> Floats:
    """For each pair of rows, their dot product."""
    return np.concatenate(
        [np.vecdot(ours[rows[part]], theirs[columns[part]]) for part in batches(len(rows), 512)]
    )


def damped(scores: Floats) -> Floats:
    return np.sqrt(np.clip(scores, 0, 2))


def counted(counts: Floats) -> Floats:
    """A list longer than those that the networks were fitted on looks like the longest of them."""
    return np.log1p(np.clip(counts, 0, 2000)) / 4
