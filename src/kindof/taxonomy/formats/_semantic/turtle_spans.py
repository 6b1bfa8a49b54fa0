"""Where each statement, predicate and object of valid Turtle stands. N-Triples is Turtle too."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from kindof.taxonomy.formats._semantic.rdf import NO_BASE, TYPE, resolve
from kindof.taxonomy.formats._semantic.splice import Source

TOKEN = re.compile(
    rb"""
      (?P<comment> \#[^\r\n]*+ )
    | (?P<quoting> << | \{\| | ~ )
    | (?P<iri> <[^>]*+> )
    | (?P<literal>
          "{3}(?:[^"\\]++|\\.|"(?!""))*+"{3} | "(?:[^"\\]++|\\.)*+"
        | '{3}(?:[^'\\]++|\\.|'(?!''))*+'{3} | '(?:[^'\\]++|\\.)*+'
        | [+-]?(?:\d++\.(?=[eE][+-]?\d)|\d*+\.\d++|\d++)(?:[eE][+-]?\d++)? )
    | (?P<name> (?:CHAR(?:\.*+CHAR)*+)? : (?:(?:CHAR|:)(?:\.*+(?:CHAR|:))*+)? )
    | (?P<word> [A-Za-z]++ )
    | (?P<tag> @[A-Za-z0-9-]++ | \^\^ )
    | (?P<mark> [][().,;] )
    """.replace(b"CHAR", rb"(?:[\w%\x80-\xff-]|\\.)"),
    re.VERBOSE | re.DOTALL,
)
_DEPTH = {b"[": 1, b"(": 1, b"]": -1, b")": -1}
_ESCAPE = re.compile(r"\\(?:u([0-9A-Fa-f]{4})|U([0-9A-Fa-f]{8})|(.))")
_PLAIN_LOCAL = re.compile(r"\w(?:[\w.-]*[\w-])?", re.ASCII)


@dataclass(frozen=True)
class Names:
    """The base and the prefixes in force at one place, and how the file has spelled each IRI under them."""

    base: str = NO_BASE
    prefixes: dict[str, str] = field(default_factory=dict)
    _spellings: dict[str, str] = field(default_factory=dict)
    _meanings: dict[bytes, str] = field(default_factory=dict)

    def absolute(self, token: bytes) -> str:
        text = _ESCAPE.sub(lambda escape: escape[3] or chr(int(escape[1] or escape[2], 16)), token.decode())
        if text.startswith("<"):
            return resolve(text[1:-1], self.base)
        prefix, _, local = text.partition(":")
        return text if prefix == "_" else self.prefixes[prefix] + local

    def meaning(self, token: bytes) -> str:
        if token not in self._meanings:
            iri = self._meanings[token] = self.absolute(token).removeprefix(NO_BASE)
            self._spellings.setdefault(iri, token.decode())
        return self._meanings[token]

    def spelling(self, iri: str) -> str:
        if iri in self._spellings:
            return self._spellings[iri]
        for prefix, namespace in self.prefixes.items():
            namespace = namespace.removeprefix(NO_BASE)
            if iri.startswith(namespace) and _PLAIN_LOCAL.fullmatch(iri, len(namespace)):
                return f"{prefix}:{iri[len(namespace) :]}"
        return f"<{iri}>"


class Term(NamedTuple):
    """`iri` is empty for a literal, and for whatever is in brackets."""

    start: int
    end: int
    iri: str


class Clause(NamedTuple):
    predicate: Term
    objects: list[Term]


class Statement(NamedTuple):
    start: int
    end: int
    subject: str
    clauses: list[Clause]
    names: Names

    def triples(self) -> list[tuple[str, str, str]]:
        return [
            (self.subject, predicate.iri, term.iri) for predicate, objects in self.clauses for term in objects
        ]


def scan(source: Source) -> tuple[list[Statement], Names]:
    """The statements, and the names in force at the end of the file."""
    statements, names, tokens = [], Names(), _tokens(source)
    for first in tokens:
        keyword = first[0].lstrip(b"@").lower()
        if keyword == b"prefix":
            prefix = next(tokens)[0].decode().removesuffix(":")
            names = Names(names.base, names.prefixes | {prefix: names.absolute(next(tokens)[0])})
        elif keyword == b"base":
            names = Names(names.absolute(next(tokens)[0]), names.prefixes)
        elif keyword == b"version":
            next(tokens)
        elif keyword != b".":
            statements.append(_statement(first, tokens, names))
    return statements, names


def _tokens(source: Source) -> Iterator[re.Match[bytes]]:
    for token in TOKEN.finditer(source.text):
        if token.lastgroup == "quoting":
            raise source.error(token.start(), "RDF 1.2 quoted triples can be read but not edited in place")
        if token.lastgroup != "comment":
            yield token


def _statement(first: re.Match[bytes], tokens: Iterator[re.Match[bytes]], names: Names) -> Statement:
    """What stands within and after the brackets of `[ ... ] ... .` is all said of one blank subject."""
    subject = "" if first[0] == b"[" else _term(first, tokens, names).iri
    clauses: list[Clause] = []
    expects_predicate = True
    while (token := next(tokens))[0] != b".":
        if token[0] in (b";", b"]"):
            expects_predicate = True
        elif token.lastgroup == "tag":
            last = next(tokens) if token[0] == b"^^" else token
            clauses[-1].objects[-1] = clauses[-1].objects[-1]._replace(end=last.end())
        elif expects_predicate:
            clauses.append(Clause(_term(token, tokens, names), []))
            expects_predicate = False
        elif token[0] != b",":
            clauses[-1].objects.append(_term(token, tokens, names))
    return Statement(first.start(), token.end(), subject or f"_: {first.start()}", clauses, names)


def _term(first: re.Match[bytes], tokens: Iterator[re.Match[bytes]], names: Names) -> Term:
    if first.lastgroup in ("iri", "name"):
        return Term(*first.span(), names.meaning(first[0]))
    last, depth = first, _DEPTH.get(first[0], 0)
    while depth:
        last = next(tokens)
        depth += _DEPTH.get(last[0], 0)
    return Term(first.start(), last.end(), TYPE if first[0] == b"a" else "")
