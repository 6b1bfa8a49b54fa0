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
