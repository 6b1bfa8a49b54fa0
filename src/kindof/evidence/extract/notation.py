"""Reads the notation of the grammar files, which docs/extraction.md lays out."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence

from kindof.errors import KindofError
from kindof.evidence.extract.expressions import (
    FIRST_NAMED,
    LEFTWARDS,
    NOTHING,
    RIGHTWARDS,
    SHAPES,
    UNNAMED,
    WHOLE_SYMBOL,
    Atomic,
    Capture,
    Choice,
    Expression,
    Look,
    Repeat,
    Series,
    Token,
    choice,
    series,
)
from kindof.language.tags import CAPITALISED, INFLECTED, Tag

_LEXEME = re.compile(
    r"""\#.*
      | (?P<word> '[^']+' | [,;] | (?![A-Z]) \w[-\w']* (?![-\w':]) )
      | (?P<sign> \(\?<?[=!>] | <\w+> | \w+: | [A-Z]+ | [?*+][?+]? | \{\d*,\d+\} | \S )""",
    re.VERBOSE,
)
_LOOKS = {
    "(?=": (RIGHTWARDS, True),
    "(?!": (RIGHTWARDS, False),
    "(?<=": (LEFTWARDS, True),
    "(?<!": (LEFTWARDS, False),
}
_CLASSES = {
    "ANY": WHOLE_SYMBOL,
    "CAPITALISED": sum(1 << bit for bit in range(64) if bit & CAPITALISED),
    "INFLECTED": sum(1 << bit for bit in range(64) if bit & INFLECTED),
} | {tag.name: (2**SHAPES - 1) << SHAPES * tag for tag in Tag}


class Notation:
    """Named rules, and the expressions that use them. A rule may not use itself."""

    def __init__(
        self, rules: Mapping[str, str], others: Iterable[str], lemmatise: Callable[[str], Sequence[str]]
    ) -> None:
        lexemes = (found for text in (*rules.values(), *others) for found in _LEXEME.finditer(text))
        words = {word: lemmatise(word.removeprefix("'").removesuffix("'") if word[0] == "'" else word)
                 for word in sorted({found["word"] for found in lexemes if found["word"]})}  # fmt: skip
        lemmas = dict.fromkeys(lemma for word in words.values() for lemma in word)
        self.symbols = {lemma: symbol for symbol, lemma in enumerate(lemmas, FIRST_NAMED)}
        self.size = FIRST_NAMED + len(lemmas)
        every_word = sum(1 << 64 * symbol for symbol in range(UNNAMED, self.size))
        self._rules = {f"<{name}>": text for name, text in rules.items()}
        self._known: dict[str, Expression] = {
            name: Token(bits * every_word) for name, bits in _CLASSES.items()
        } | {
            word: series([Token(WHOLE_SYMBOL << 64 * self.symbols[lemma]) for lemma in word_lemmas])
            for word, word_lemmas in words.items()
        }

    def parse(self, text: str) -> Expression:
        lexemes = deque([*(found[0] for found in _LEXEME.finditer(text) if found.lastgroup), ")"])
        try:
            expression = self._group(lexemes)
            if lexemes:
                raise ValueError("a bracket closes nothing")
        except (ValueError, IndexError) as error:
            reason = "a bracket is not closed" if isinstance(error, IndexError) else error
            raise KindofError(f'in the rule "{" ".join(text.split())}", {reason}') from None
        return expression

    def _group(self, lexemes: deque[str]) -> Expression:
        """The alternatives up to a closing bracket."""
        alternatives: list[list[Expression]] = [[]]
        while lexemes[0] != ")":
            if lexemes[0] == "|":
                lexemes.popleft()
                alternatives.append([])
            else:
                alternatives[-1].append(_quantified(self._set(lexemes), lexemes))
        lexemes.popleft()
        return choice(map(series, alternatives))

    def _set(self, lexemes: deque[str]) -> Expression:
        left = self._atom(lexemes)
        while lexemes[0] in ("&", "~"):
            sign, right = lexemes.popleft(), self._atom(lexemes)
            if not isinstance(left, Token) or not isinstance(right, Token):
                raise ValueError(f"{sign} must stand between single tokens")
            left = Token(left.members & (right.members if sign == "&" else ~right.members))
        return left

    def _atom(self, lexemes: deque[str]) -> Expression:
        lexeme = lexemes.popleft()
        if lexeme in self._rules:
            self._known[lexeme] = self.parse(self._rules.pop(lexeme))
        if lexeme in self._known:
            return self._known[lexeme]
        if lexeme in _LOOKS:
            return Look(self._group(lexemes), *_LOOKS[lexeme])
        if lexeme == "(":
            return self._group(lexemes)
        if lexeme == "(?>":
            return Atomic(self._group(lexemes))
        if lexeme.endswith(":"):
            return Capture(self._set(lexemes), lexeme[:-1])
        raise ValueError(f"{lexeme} is not defined, or is defined by itself")


def _quantified(item: Expression, lexemes: deque[str]) -> Expression:
    if lexemes[0][0] not in "?*+{":
        return item
    quantifier = lexemes.popleft()
    if quantifier[0] == "{":
        least, most = (int(bound or 0) for bound in quantifier[1:-1].split(","))
        rest: Expression = NOTHING
        for _ in range(most - least):
            rest = Choice((Series((item, rest)), NOTHING))
        return Series((*[item] * least, rest))
    greedy = quantifier[1:] != "?"
    optional = Choice((item, NOTHING) if greedy else (NOTHING, item))
    more: Expression = optional if quantifier[0] == "?" else Repeat(item, greedy)
    more = Atomic(more) if quantifier[1:] == "+" else more
    return Series((item, more)) if quantifier[0] == "+" else more
