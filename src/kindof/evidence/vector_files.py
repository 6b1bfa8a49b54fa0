"""Read word vectors: text with or without a header, and the binary formats of word2vec and fastText."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from xopen import xopen

from kindof.arrays import Floats
from kindof.errors import KindofError, require

MOST_WORDS, MOST_NUMBERS = 2_000_000, 4096
"""Files list the commonest words first; those past the limit are not read."""
_FASTTEXT = (793712314).to_bytes(4, "little")
_BOM = b"\xef\xbb\xbf"
_HEADER = re.compile(rb"\s*(\d{1,12})[ \t]+(\d{1,12})\s*\n")
_DECIMAL = re.compile(rb"-?\d+\.\d")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")


@dataclass(frozen=True)
class WordVectors:
    words: list[str]
    vectors: Floats
    guess: Callable[[str], Floats] | None = None
    """The vector of any other word, from its subwords."""


def read_vectors(path: Path) -> WordVectors:
    """The content tells the format, since word2vec and fastText both call theirs .bin."""
    try:
        with xopen(path, "rb", threads=0) as stream:
            start = stream.read(1 << 16).removeprefix(_BOM)
        found = _read(path, start, _HEADER.match(start))
    except KindofError:
        raise
    except Exception as error:  # gensim and the decompressors fail in many ways on a damaged file.
        cause = str(error).partition("\n")[0] or type(error).__name__
        raise KindofError.at(path, None, f"these vectors are damaged or cut short: {cause}") from error
    if not found.words:
        raise KindofError.at(path, None, "holds no vectors")
    if len(wrong := np.flatnonzero(~np.isfinite(found.vectors).all(axis=1))):
        raise KindofError.at(path, None, f"the vector of {found.words[wrong[0]]!r} is not all finite numbers")
    return found


def _read(path: Path, start: bytes, header: re.Match[bytes] | None) -> WordVectors:
    count, size = map(int, header.groups()) if header else (0, 0)
    if size > MOST_NUMBERS:
        raise KindofError.at(path, 1, f"vectors of {size:,} numbers are past the limit of {MOST_NUMBERS:,}")
    if start.startswith(b"\x80"):
        raise KindofError.at(path, None, "is a pickle, which kindof never loads: use save_word2vec_format")
    # One word may hold a stray control character; a tenth of the bytes of binary numbers are such.
    if len(_CONTROL.findall(start)) * 200 <= len(start):
        with xopen(path, "rb", threads=0) as lines:
            return _read_text(path, lines, count, size)
    if not header and not start.startswith(_FASTTEXT):
        raise KindofError.at(path, None, "is neither UTF-8 text nor a binary file of word2vec or fastText")
    models = require("gensim.models", extra="vectors", purpose="Reading binary vectors")
    file = str(path.resolve())  # gensim would take some relative names for addresses.
    if header:
        loaded = models.KeyedVectors.load_word2vec_format(
            file, binary=True, limit=MOST_WORDS, unicode_errors="replace"
        )
    else:
        loaded = models.fasttext.load_facebook_vectors(file)
    words = [word or "" for word in loaded.index_to_key[: len(loaded.vectors)]]
    return WordVectors(words, loaded.vectors, loaded.get_vector if getattr(loaded, "bucket", 0) else None)


def _read_text(path: Path, lines: Iterable[bytes], count: int, size: int) -> WordVectors:
    """`count` and `size` are the header's, or 0. A word may hold spaces, since its numbers come last."""
    words, numbers = list[str](), bytearray()
    rows = (
        (number, cells) for number, line in enumerate(lines, 1) if (cells := line.removeprefix(_BOM).split())
    )
    if size:
        next(rows)
    for number, cells in rows:
        size = size or len(cells) - 1
        try:
            if not 0 < size < len(cells) or (len(cells) > size + 1 and _DECIMAL.match(cells[-size - 1])):
                raise ValueError
            numbers += np.array(cells[-size:], np.float32).tobytes()
            words.append(b" ".join(cells[:-size]).decode())
        except UnicodeError:
            words.append("")  # word2vec cuts long words, at times inside a letter.
        except ValueError:
            wanted = f"{size} numbers" if words or count else "its numbers"
            raise KindofError.at(path, number, f"expected a word and {wanted}, with spaces between") from None
        if len(words) == MOST_WORDS:
            break
    if len(words) < min(count, MOST_WORDS):
        raise KindofError.at(path, None, f"is cut short: it has {len(words):,} of its {count:,} words")
    if words.count("") * 100 > len(words):
        raise KindofError.at(path, None, "its words are not in UTF-8")
    return WordVectors(words, np.frombuffer(numbers, np.float32).reshape(len(words), size))
