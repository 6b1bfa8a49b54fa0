"""Taking triples out of Turtle or N-Triples and putting others in, laid out as the rest of the file is."""

from itertools import groupby, pairwise

from pyoxigraph import Literal

from kindof.errors import KindofError
from kindof.taxonomy.formats._semantic.ids import commonest
from kindof.taxonomy.formats._semantic.rdf import TYPE, Triple
from kindof.taxonomy.formats._semantic.rdf_changes import Clauses, Statements, annotations
from kindof.taxonomy.formats._semantic.splice import Patch, Source
from kindof.taxonomy.formats._semantic.turtle_spans import TOKEN, Names, Statement, scan
from kindof.taxonomy.graph import Text

Span = tuple[int, int]


def patched(source: Source, removed: set[Triple], added: Statements) -> bytes:
    statements, names = scan(source)
    editor = _Editor(source, statements, names)
    erased = annotations((triple for statement in statements for triple in statement.triples()), removed)
    touched = {subject for subject, _, _ in removed}
    homes: dict[str, Statement] = {}
    for statement in sorted(statements, key=lambda statement: len(statement.clauses)):
        homes[statement.subject] = statement

    for statement in statements:
        clauses = added.get(statement.subject, {}) if homes[statement.subject] is statement else {}
        if statement.subject in erased:
            editor.erase(statement)
        elif clauses or statement.subject in touched:
            editor.revise(statement, removed, clauses)
    for subject in (subject for subject in added if subject not in homes):
        editor.append(subject, added[subject])
    return source.saved(editor.patch.text())


class _Editor:
    def __init__(self, source: Source, statements: list[Statement], names: Names) -> None:
        self.source, self.patch, self.names = source, Patch(source), names
        clauses = [
            [(c.predicate.start, c.objects[-1].end) for c in statement.clauses] for statement in statements
        ]
        objects = [[term[:2] for term in c.objects] for statement in statements for c in statement.clauses]
        self.semicolon, self.comma = self._separator(clauses, b";"), self._separator(objects, b",")
        self.flat = not (self.semicolon or self.comma or names.prefixes)
        self.semicolon, self.comma = self.semicolon or " ;\n    ", self.comma or ", "

    def _separator(self, lists: list[list[Span]], mark: bytes) -> str:
        """What usually stands between two items."""
        gaps = (self.source.text[end:start] for spans in lists for (_, end), (start, _) in pairwise(spans))
        usual = commonest((gap for gap in gaps if gap.strip() == mark), b"")
        return usual.decode().replace("\r\n", "\n").replace("\r", "\n")

    def append(self, subject: str, clauses: Clauses) -> None:
        text = "\n".join(self._statements(subject, clauses, self.names))
        self.patch.insert(len(self.source.text), f"{text}\n" if self.flat else f"\n{text}\n")

    def erase(self, statement: Statement) -> None:
        if self._comments(statement.start, statement.end):
            self._cut(statement.start, statement.end)
        else:
            self.patch.erase(statement.start, statement.end)

    def revise(self, statement: Statement, removed: set[Triple], added: Clauses) -> None:
        if self.flat and added:
            self.patch.insert_lines(
                statement.end, self._statements(statement.subject, added, statement.names)
            )
        pending = {} if self.flat else dict(added)
        emptied = []
        for predicate, objects in statement.clauses:
            gone = [(statement.subject, predicate.iri, term.iri) in removed for term in objects]
            new = [self._term(value, statement.names) for value in pending.pop(predicate.iri, [])]
            emptied.append(all(gone) and not new)
            if not emptied[-1]:
                self._revise_list([term[:2] for term in objects], gone, new, self.comma)
        new = self._clauses(pending, statement.names)
        spans = [(predicate.start, objects[-1].end) for predicate, objects in statement.clauses]
        if all(emptied) and not new:
            self.erase(statement)
            return
        if new and len(spans) > 1 and not emptied[-1]:  # Ahead of the last clause, its line stays as it is.
            self.patch.insert(spans[-1][0], "".join(clause + self.semicolon for clause in new))
            new = []
        self._revise_list(spans, emptied, new, self.semicolon)

    def _revise_list(self, spans: list[Span], gone: list[bool], new: list[str], separator: str) -> None:
        """Items go with the separator after them, or at the end of the list with the one before."""
        for is_gone, group in groupby(range(len(spans)), gone.__getitem__):
            run = list(group)
            first, last = run[0], run[-1]
            if is_gone:
                is_tail = last + 1 == len(spans)
                start = spans[first - 1][1] if is_tail and first else spans[first][0]
                self._cut(start, spans[last][1] if is_tail else spans[last + 1][0])
        if new:
            self.patch.insert(spans[-1][1], separator.join(new if all(gone) else ["", *new]))

    def _comments(self, start: int, end: int) -> list[str]:
        tokens = TOKEN.finditer(self.source.text, start, end)
        return [token[0].decode() for token in tokens if token.lastgroup == "comment"]

    def _cut(self, start: int, end: int) -> None:
        """Remove all but the comments."""
        indent = self.semicolon.rpartition("\n")[2].partition(";")[0]
        kept = "".join(f"{comment}\n{indent}" for comment in self._comments(start, end))
        self.patch.replace(start, end, f" {kept}" if kept and self.source.indent(start) is None else kept)

    def _statements(self, subject: str, clauses: Clauses, names: Names) -> list[str]:
        if self.flat:
            bodies = [
                self._clauses({p: [value]}, names)[0] for p, values in clauses.items() for value in values
            ]
        else:
            bodies = [self.semicolon.join(self._clauses(clauses, names))]
        return [f"{names.spelling(subject)} {body} ." for body in bodies]

    def _clauses(self, clauses: Clauses, names: Names) -> list[str]:
        return [
            ("a " if predicate == TYPE and not self.flat else f"{names.spelling(predicate)} ")
            + self.comma.join(self._term(value, names) for value in values)
            for predicate, values in clauses.items()
        ]

    def _term(self, value: str | Text, names: Names) -> str:
        if isinstance(value, str):
            return names.spelling(value)
        try:
            return str(Literal(value.text, language=value.lang.replace("_", "-") or None))
        except ValueError as error:
            raise KindofError.at(self.source.path, None, f"{value.lang!r} is not a language tag") from error
