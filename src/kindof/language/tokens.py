"""What a token is. The corpus tokeniser is this expression compiled, and a test holds them equal."""

import re

_WORD = r"(?:[^\W_]|[\u0300-\u036f\u00ad])"  # letters, digits, combining accents, soft hyphens

# A word with its inner hyphens and the apostrophe of an elision (l'|été, Crohn'|s), or any other sign.
TOKEN = re.compile(rf"{_WORD}+(?:[-\u2010\u2011]{_WORD}+)*(?:['’](?={_WORD}))?|\S")
