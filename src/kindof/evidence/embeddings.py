"""A user's word vectors, looked up by our keys (2020 paper, section 3.3.3)."""

from collections.abc import Sequence
from functools import cached_property
from hashlib import file_digest
from pathlib import Path

import numpy as np
import xxhash

from kindof.arrays import Floats, unit
from kindof.errors import KindofError
from kindof.evidence.pool import Source, ridge
from kindof.evidence.tables import Count
from kindof.evidence.vector_files import WordVectors, read_vectors
from kindof.files import StrPath
from kindof.language import Language
from kindof.store import Arrays

_FEWEST_ANCHORS, _ANCHORS = 50, 20_000


class Embeddings:
    def __init__(self, path: StrPath, language: Language) -> None:
        self.path, self.language = Path(path), language
        try:
            with self.path.open("rb") as file:
                self.digest = file_digest(file, xxhash.xxh3_128).hexdigest()
        except OSError as error:
            raise KindofError.at(path, None, f"cannot read: {error.strerror}") from error
        self._file: WordVectors = read_vectors(self.path)

    def vectors(self, keys: Sequence[str]) -> Floats:
        """Unit vectors: a key's own, or the sum of its words', or a guess from subwords; zeros for none."""
        vectors = np.zeros((len(keys), self._file.vectors.shape[1]), np.float32)
        for vector, key in zip(vectors, keys, strict=True):
            whole = key in self._rows or " " not in key
            for word in [key] if whole else [w for w in key.split() if not self.language.is_stop(w)]:
                if word in self._rows:
                    vector += self._file.vectors[self._rows[word]]
                elif word and self._file.guess:
                    vector += self._file.guess(word)
        return unit(vectors)

    def listed(self, keys: Sequence[str]) -> Floats:
        """With no guesses: to the judge, a vector says that the term has been seen in use."""
        return self.vectors([key if key in self._rows else "" for key in keys])

    def alignment(self, source: Source) -> Arrays:
        """The linear map to a source's own vectors, by ridge regression over its commonest words."""
        common = np.argsort(-source.tables.arrays["counts"][:, Count.CONTENT].astype(np.int64))[:_ANCHORS]
        places, targets = source.vectors(source.pooled[common])
        keys = source.tables.terms.keys(common[places])
        shared = [place for place, key in enumerate(keys) if key in self._rows]
        if len(shared) < _FEWEST_ANCHORS:
            raise KindofError.at(
                self.path,
                None,
                f"only {len(shared)} of its words are common in {self.language.code!r}; "
                f"it takes {_FEWEST_ANCHORS} to align these vectors with the evidence",
            )
        own = self.vectors([keys[place] for place in shared])
        return {"map": ridge(own, targets[shared])}

    @cached_property
    def _rows(self) -> dict[str, int]:
        """Of the forms of one key (Cheeses, cheese), the key's own spelling serves, or else the commonest."""
        words = [word.replace("_", " ") for word in self._file.words]
        rows: dict[str, int] = {}
        for row, (word, key) in enumerate(zip(words, self.language.keys(words), strict=True)):
            if key and (key not in rows or word == key):
                rows[key] = row
        return rows
