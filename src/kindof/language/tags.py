"""Parts of speech: the Universal Dependencies tags, plus participles."""

from enum import IntEnum


class Tag(IntEnum):
    """Content words come first, so `tag <= Tag.VERB` tests for one."""

    NOUN = 0
    PROPN = 1
    ADJ = 2
    PARTICIPLE = 3
    VERB = 4
    ADV = 5
    AUX = 6
    DET = 7
    ADP = 8
    CCONJ = 9
    SCONJ = 10
    PRON = 11
    PART = 12
    NUM = 13
    PUNCT = 14
    X = 15


# The bits of a token's shape.
CAPITALISED = 1
INFLECTED = 2
"""The form differs from its lemma by more than case: for a noun, it is a plural."""
