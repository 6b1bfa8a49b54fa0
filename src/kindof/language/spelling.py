"""The spelling differences that never tell two words apart."""

import re
import unicodedata

_UNIFIED = str.maketrans(
    {"\u00ad": "", "\u2010": "-", "\u2011": "-", "’": "'", "œ": "oe", "æ": "ae", "ﬁ": "fi", "ﬂ": "fl"}
)
_ACCENTS = re.compile("[\u0300-\u036f]")


def normalise(text: str) -> str:
    """Lower case and composed, with plain hyphens and apostrophes and without ligatures."""
    lower = text.lower()
    return lower if lower.isascii() else unicodedata.normalize("NFC", lower.translate(_UNIFIED))


def fold(text: str) -> str:
    """Normalised, and without accents."""
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", normalise(text))))
