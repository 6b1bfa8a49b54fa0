"""What the extractors find in a passage. A span is a row (first token, end token) of an (n, 2) array.

A span's term is its lemmas joined by spaces, so spans hold no leading determiner.
"""

from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

Spans = NDArray[np.int32]


class Relation(IntEnum):
    """What a lexical pattern says of `left` and `right`. Up to LOOSE, `left` is a kind of `right`."""

    COPULA = 0  # brie is a cheese
    EXAMPLE = 1  # cheeses such as brie; brie and other cheeses
    APPOSITION = 2  # brie, a soft cheese,
    LOOSE = 3  # any of these where `left` is only the head of a longer phrase, or the cue is weak
    SYNONYM = 4  # left, also called right
    SIBLING = 5  # left and right, in an enumeration
    PART = 6  # left is a part, member or ingredient of right


@dataclass(frozen=True)
class Hits:
    """A row per pair. A phrase gives a row for each useful cut: cheese, soft cheese, French soft cheese."""

    left: Spans
    right: Spans
    relation: NDArray[np.uint8]


class Role(IntEnum):
    """How a phrase of a definition bears on the headword."""

    GENUS = 0  # the head of the first noun phrase, past empty heads; and longer cuts of that phrase
    ALTERNATIVE = 1  # a head coordinated with it, or the head of a later clause
    SYNONYM = 2  # a clause that is only a noun phrase with no differentia, or a cross-reference
    EMPTY = 3  # the skipped head in "a genus of", "any species of"
    COMPLEMENT = 4  # the noun after the genus and its preposition: the fin of a FISH


@dataclass(frozen=True)
class Senses:
    """Definitions: dictionary entries, and a document's opening sentence where it defines its subject."""

    headword: Spans
    body: Spans
    """The defining words, without leading usage labels or trailing examples."""
    marginal: NDArray[np.bool_]
    """Whether the sense is labelled obsolete, rare, dialectal, slang or figurative."""
    phrase: Spans
    """From here on, a row per phrase that has a role, in order of sense and then of position."""
    sense: NDArray[np.int32]
    role: NDArray[np.uint8]
    implied: dict[str, NDArray[np.int32]] = field(default_factory=dict)
    """For a genus that no token spells, the senses that have it: "one who sings" is a "person".

    The keys are terms, as `Language.key` gives them. Such a sense has no GENUS row.
    """
