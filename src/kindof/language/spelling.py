"""The spelling differences that never tell two words apart."""

import re
import unicodedata

_UNIFIED = {"\u00ad": "", "\u2010": "-", "\u2011": "-", "’": "'", "œ": "oe", "æ": "ae", "ﬁ": "fi", "ﬂ": "fl"}
_VARYING = re.compile(f"[{''.join(_UNIFIED)}]")
_ACCENTS = re.compile("[\u0300-\u036f]")


def normalise(text: str) -> str:
    """Lower case and composed, with plain hyphens and apostrophes and without ligatures."""
    lower = text.lower()
    if lower.isascii():
        return lower
    return unicodedata.normalize("NFC", _VARYING.sub(lambda found: _UNIFIED[found[0]], lower))


def fold(text: str) -> str:
    """Normalised, and without accents."""
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", normalise(text))))
