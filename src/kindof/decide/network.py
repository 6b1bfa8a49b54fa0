"""The judge: a small neural network over word-independent features, fitted by tools/fit_judge."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from pathlib import Path

import numpy as np
import xxhash

from kindof.arrays import Floats
from kindof.store import Arrays, Store

JUDGE = Store("judge", 1)
SHIPPED = Path(__file__).with_name("judge.bin")
_ROWS = 4096


class Question(IntEnum):
    """The network's outputs, as log odds."""

    LINK = 0  # Is this link, which someone has stated, right? At even prior odds.
    PARENT = 1  # Is this candidate a direct hypernym?
    NEAR = 2  # Is it at most three links up?
    ANCESTOR = 3  # Is it any hypernym but the vaguest?
    USUAL = 4  # Is it near the term in its usual sense?


@dataclass(frozen=True)
class Network:
    features: list[str]
    proposing: dict[str, float]
    """The weight of each signal in choosing the candidates that are worth a closer look."""
    layers: Arrays

    @property
    def digest(self) -> str:
        return xxhash.xxh3_64_hexdigest(self.layers["biases 0"].tobytes())

    def table(self, features: Iterable[tuple[str, Floats]], count: int) -> Floats:
        """A row per feature. Those of a voter that is switched off stay 0, as at times in fitting."""
        places = {name: place for place, name in enumerate(self.features)}
        table = np.zeros((len(places), count), np.float32)
        for name, values in features:
            if name in places:
                table[places[name]] = values
        return table

    def answers(self, table: Floats) -> Floats:
        """A row per column of the table, and a column per `Question`."""
        depth = len(self.layers) // 2
        answers = np.empty((table.shape[1], len(self.layers[f"biases {depth - 1}"])), np.float32)
        for start in range(0, len(answers), _ROWS):
            values = table[:, start : start + _ROWS].T
            for layer in range(depth):
                values = values @ self.layers[f"weights {layer}"]
                values += self.layers[f"biases {layer}"]
                if layer < depth - 1:
                    np.maximum(values, 0, out=values)
            answers[start : start + _ROWS] = values
        return answers

    def write(self, path: Path) -> None:
        JUDGE.write(path, self.layers, features=self.features, proposing=self.proposing)


def read_network(path: Path) -> Network:
    stored = JUDGE.read(path)
    return Network(layers=stored.arrays, **stored.meta)


@cache
def shipped_network() -> Network:
    return read_network(SHIPPED)


def probability(log_odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)
