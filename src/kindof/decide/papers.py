"""What the methods of the two papers have in common."""

from collections.abc import Callable
from dataclasses import replace

from kindof import sparse
from kindof.arrays import Flags
from kindof.decide.method import Scored
from kindof.errors import KindofError
from kindof.evidence.terms import Terms
from kindof.voters.examples import batches

BATCH = 2048


def check(parameters: object, **bounds: tuple[float, float]) -> None:
    for name, (least, most) in bounds.items():
        if not least <= (value := getattr(parameters, name)) <= most:
            raise KindofError(f"{name} must be from {least} to {most}, not {value}")


def batched(terms: Terms, propose: Callable[[Terms], Scored]) -> Scored:
    parts = ((rows, propose(terms.select(rows))) for rows in batches(len(terms), BATCH))
    return Scored.joined([replace(found, rows=rows[found.rows]) for rows, found in parts])


def permitted(scores: sparse.Matrix, allowed: Flags | None) -> sparse.Matrix:
    return scores if allowed is None else sparse.scale_columns(scores, allowed)
