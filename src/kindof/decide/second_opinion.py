"""A small network that revises the judge's log odds by what a sentence encoder says.

It is fitted by tools/fit_encoder.py. It sees nothing inside the judge, so it outlasts a refit of that.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import xxhash

from kindof import sparse
from kindof.arrays import Flags, Floats
from kindof.decide.features import Poll
from kindof.decide.network import Network, Question
from kindof.store import Store, Stored, digest_of
from kindof.voters.ballot import Pairs

OPINION = Store("second opinion", 1)
SHIPPED = Path(__file__).with_name("second_opinion.bin")
SECONDED = 8
"""How many candidates the encoder may add to those of the other voters."""
_PROPOSING = {"meaning": 1.0, "name": 0.5, "meaning, second": 0.7, "category": 0.4}


@dataclass(frozen=True)
class Advised(Network):
    """The judge and the second opinion as one network. `layers` are the second opinion's."""

    judge: Network
    heard: list[str]
    """The features that the second opinion takes."""
    encoder: str

    @property
    def digest(self) -> str:
        return xxhash.xxh3_64_hexdigest(
            f"{self.judge.digest} {self.encoder} {digest_of(self.layers)}".encode()
        )

    def answers(self, table: Floats) -> Floats:
        """The judge's log odds for each question, scaled by how far it can be trusted and then shifted."""
        heard, layers = table[list(map(self.features.index, self.heard))].T, self.layers
        hidden = np.maximum(heard @ layers["weights 0"] + layers["biases 0"], 0)
        trust, shift = np.hsplit(hidden @ layers["weights 1"] + layers["biases 1"], [len(Question)])
        return self.judge.answers(table[: len(self.judge.features)]) * (1 + np.tanh(trust) / 2) + shift


def advised(judge: Network, encoder: str, opinion: Stored | None = None) -> Network:
    """`encoder` is the digest of the model in use."""
    opinion = opinion or OPINION.read(SHIPPED)
    heard = opinion.meta["features"]
    features = list(dict.fromkeys([*judge.features, *heard]))
    return Advised(features, judge.proposing, opinion.arrays, judge, heard, encoder)


def seconded(poll: Poll, pairs: Pairs, allowed: Flags | None) -> Pairs:
    """The candidates, and the encoder's best. The judge's own first guess stays as it was in fitting."""
    if "encoder" not in poll.voters:
        return pairs
    terms = poll.ballot.terms
    votes = sum(weight * poll.signals[f"encoder: {name}"] for name, weight in _PROPOSING.items())
    votes = sparse.without(votes if allowed is None else sparse.scale_columns(votes, allowed), terms.ids)
    chosen = sparse.matrix(pairs.rows, pairs.ids, 1.0, terms.shape) + sparse.top(votes, SECONDED)
    chosen.sort_indices()
    return Pairs(poll.ballot, sparse.row_numbers(chosen), chosen.indices)
