"""Compiles expressions for the machine.

Each instruction names its successors, so an expression is compiled from its end to its start. A choice looks
at the next token first, and leaves a way back only where more than one alternative could take that token.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from kindof.evidence.extract.expressions import (
    LEFTWARDS,
    RIGHTWARDS,
    Atomic,
    Capture,
    Choice,
    Expression,
    Look,
    Repeat,
    Series,
    Token,
    by_symbol,
)
from kindof.evidence.extract.machine import CLOSE, COMMIT, DONE, ENTER, FAIL, FORK, OPEN, TEST, Program

_ANYTHING = -1


class _Point(NamedTuple):
    """A place in the code, and the tokens with which a match can go on from it."""

    address: int
    first: int = _ANYTHING


def compile_program(entries: Mapping[int, Expression], symbols: int) -> Program:
    """`entries` gives, by symbol, the expression to try just after a token of that symbol."""
    compiler = _Compiler()
    done = _Point(compiler.emit(DONE))
    addresses = np.full(symbols, FAIL, np.int32)
    for symbol, expression in entries.items():
        addresses[symbol] = compiler.compile(expression, done, RIGHTWARDS).address
    tests = np.stack([by_symbol(members, symbols) for members in compiler.tests], axis=1)
    return Program(np.array(compiler.code, np.int32), tests, addresses, tuple(compiler.labels))


class _Compiler:
    def __init__(self) -> None:
        self.code: list[tuple[int, ...]] = []
        self.tests = {_ANYTHING: 0}
        self.labels: dict[str, int] = {}
        self._compiled: dict[tuple[Expression, int, int], _Point] = {}

    def emit(self, operation: int, argument: int = 0, then: int = FAIL, otherwise: int = FAIL) -> int:
        self.code.append((operation, argument, then, otherwise, 0, 0))
        return len(self.code) - 1

    def _test(self, members: int, side: int, step: int, then: int, otherwise: int = FAIL) -> int:
        test = self.tests.setdefault(members, len(self.tests))
        self.code.append((TEST, test, then, otherwise, -1 if side == LEFTWARDS else 0, step))
        return len(self.code) - 1

    def compile(self, expression: Expression, then: _Point, direction: int) -> _Point:
        key = (expression, then.address, direction)
        if key not in self._compiled:
            self._compiled[key] = self._compile(expression, then, direction)
        return self._compiled[key]

    def _compile(self, expression: Expression, then: _Point, direction: int) -> _Point:
        match expression:
            case Token(members):
                return _Point(self._test(members, direction, direction, then.address), members)
            case Series(items):
                for item in items[::-direction]:
                    then = self.compile(item, then, direction)
                return then
            case Choice(items):
                rest = self.compile(items[-1], then, direction)
                for item in items[-2::-1]:
                    rest = self._either(self.compile(item, then, direction), rest, direction)
                return rest
            case Repeat(item, greedy):
                return self._loop(item, greedy, then, direction)
            case Capture(item, label):
                close = _Point(self.emit(CLOSE, then=then.address), then.first)
                inner = self.compile(item, close, direction)
                number = self.labels.setdefault(label, len(self.labels))
                return _Point(self.emit(OPEN, number, inner.address), inner.first)
            case Atomic(Repeat(Token(members), True)):
                address = self._test(members, direction, direction, len(self.code), then.address)
                return _Point(address, members | then.first)
            case Atomic(Choice((Token(members), Series(())))):
                address = self._test(members, direction, direction, then.address, then.address)
                return _Point(address, members | then.first)
            case Atomic(item):
                inner = self.compile(item, _Point(self.emit(COMMIT, False, then.address)), direction)
                return _Point(self.emit(ENTER, then=inner.address), inner.first)
            case Look():
                return self._look(expression, then, direction)

    def _either(self, first: _Point, second: _Point, direction: int) -> _Point:
        address = first.address
        if first.first & second.first:
            address = self.emit(FORK, then=first.address, otherwise=second.address)
        if first.first != _ANYTHING:
            address = self._test(first.first, direction, 0, address, second.address)
        return _Point(address, first.first | second.first)

    def _loop(self, item: Expression, greedy: bool, then: _Point, direction: int) -> _Point:
        top = self.emit(FORK)  # Filled in below, since the body comes back to it.
        again = self.compile(item, _Point(top), direction)
        loop = self._either(*((again, then) if greedy else (then, again)), direction)
        self.code[top] = self.code[loop.address]
        return loop

    def _look(self, look: Look, then: _Point, direction: int) -> _Point:
        if isinstance(look.item, Token):
            first = look.item.members if look.wanted else ~look.item.members
            address = self._test(first, look.direction, 0, then.address)
        else:
            matched, unmatched = (then.address, FAIL) if look.wanted else (FAIL, then.address)
            inner = self.compile(look.item, _Point(self.emit(COMMIT, True, matched)), look.direction)
            address = self.emit(ENTER, then=inner.address, otherwise=unmatched)
            if look.direction != direction or not look.wanted:
                address = self._test(inner.first, look.direction, 0, address, unmatched)
            first = inner.first if look.wanted else _ANYTHING
        return _Point(address, first & then.first if look.direction == direction else then.first)
