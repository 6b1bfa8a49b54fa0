"""A stretch of analysed text as arrays: all that the extractors see of a corpus."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kindof.corpus.vocabulary import Vocabulary


@dataclass(frozen=True)
class Passage:
    words: Vocabulary
    """The distinct lemmas, in lower case, punctuation included."""
    lemmas: NDArray[np.int32]
    """For each token, its place in `words`."""
    tags: NDArray[np.uint8]
    """For each token, its `Tag`."""
    shapes: NDArray[np.uint8]
    """For each token, the bits CAPITALISED and INFLECTED."""
    sentences: NDArray[np.int32]
    """The first token of each sentence, then the number of tokens."""
    opens: NDArray[np.bool_]
    """For each sentence, whether it is the first of a document.

    A dictionary entry is a document: its first sentence is the headword, the others the definition.
    """
