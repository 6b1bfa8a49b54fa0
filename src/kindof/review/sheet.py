"""The same review in a spreadsheet: a row for each question, and a first column to fill in."""

import io
import json
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import msgspec

from kindof.decisions.entries import Action, Decision, Pair, Term
from kindof.decisions.journal import Journal
from kindof.errors import KindofError
from kindof.files import StrPath
from kindof.review.catalogue import Catalogue
from kindof.review.changes import obstacles
from kindof.review.desk import Desk
from kindof.review.questions import Kind, Question, answer, to_first_node
from kindof.tables import Row, check_extension, fold, read_table
from kindof.tables.sheet import heading
from kindof.tables.text import extension, write_bytes
from kindof.tables.write import table_bytes
from kindof.taxonomy.document import read_taxonomy
from kindof.taxonomy.graph import Taxonomy

WIDTHS = {
    "decision": 11,
    "hyponym": 26,
    "hypernym": 26,
    "new parent": 22,
    "suggestion": 22,
    "kind": 11,
    "verdict": 10,
    "score": 8,
    "descendants": 13,
    "chain": 44,
    "votes": 34,
    "evidence": 60,
    "comment": 30,
    "key": 10,
}
WORDS: dict[Action, tuple[str, ...]] = {
    "accept": ("accepted", "yes", "y", "ok", "keep", "aceptar", "sí", "accepter", "oui"),
    "reject": ("rejected", "no", "n", "drop", "rechazar", "rejeter", "non"),
    "move": ("moved", "mover", "déplacer"),
    "defer": ("deferred", "later", "aplazar", "différer"),
}
_ACTIONS = {heading(word): action for action, words in WORDS.items() for word in (action, *words)}
_READ = ("decision", "hyponym", "hypernym", "key", "new parent", "comment")


class _Key(msgspec.Struct, array_like=True):
    """What an answer needs of a question. A row carries it, so that it may be sorted or copied elsewhere."""

    lang: str
    kind: Kind
    hyponym: Term
    hypernym: Term | None
    chain: tuple[Term, ...]
    suggestion: tuple[Term, ...]


def check_target(out: StrPath) -> None:
    """Refuse, before any work, a name that cannot be written or a sheet that may hold somebody's answers."""
    check_extension(out)
    if Path(out).exists():
        raise KindofError.at(out, None, "exists and may have been filled in; delete it or use another name")


def export_sheet(desk: Desk, out: StrPath) -> int:
    """Write the desk's open questions, then its deferred ones, as XLSX, CSV or TSV. Return their number."""
    check_target(out)
    questions = desk.presented(desk.queue() + desk.queue(deferred=True))
    data = table_bytes(Path(out), list(WIDTHS), (_row(asked, desk.catalogue.lang) for asked in questions))
    write_bytes(out, _dressed(data) if extension(out) == ".xlsx" else data)
    return len(questions)


def _row(question: Question, lang: str) -> list[object]:
    proposed = to_first_node(question.chain) if question.kind == "placement" else ()
    ends = question.hyponym, question.hypernym
    key = _Key(lang, question.kind, *ends, proposed, to_first_node(question.suggestion))
    return [
        None,
        question.hyponym.label,
        question.hypernym and question.hypernym.label,
        None,
        question.suggestion[0].label if question.suggestion else None,
        question.kind,
        question.verdict,
        round(question.score, 3),
        question.descendants,
        " > ".join(term.label if term.id else f"{term.label} (new)" for term in question.chain),
        ", ".join(f"{voter} {score:.2f}" for voter, score in question.votes.items()),
        " | ".join(quote.text for quote in question.quotes) or question.note,
        question.decision and question.decision.comment,
        json.dumps(msgspec.to_builtins(key), separators=(",", ":")),  # ASCII, which any re-saving spares.
    ]


def _dressed(data: bytes) -> bytes:
    from openpyxl import load_workbook
    from openpyxl.styles import Font, PatternFill
    from openpyxl.worksheet.datavalidation import DataValidation

    book = load_workbook(io.BytesIO(data))
    sheet = book.worksheets[0]
    for cell, (name, width) in zip(sheet[1], WIDTHS.items(), strict=True):
        cell.font = Font(name="Calibri", size=11, bold=True)
        sheet.column_dimensions[cell.column_letter].width = width
        if name in ("decision", "new parent", "comment"):
            cell.fill = PatternFill("solid", fgColor="F7E9B5")
    choices = DataValidation("list", formula1=f'"{",".join(WORDS)}"', allow_blank=True)
    choices.add(f"A2:A{sheet.max_row + 1}")
    sheet.add_data_validation(choices)
    sheet.auto_filter.ref = sheet.dimensions
    sheet.freeze_panes = "D2"
    book.save(dressed := io.BytesIO())
    return dressed.getvalue()


def import_sheet(path: StrPath, taxonomy: StrPath | Taxonomy, decisions: StrPath) -> list[Decision]:
    """Record the filled-in rows that say something new. If any row is bad, record none."""
    graph = taxonomy if isinstance(taxonomy, Taxonomy) else read_taxonomy(taxonomy).taxonomy
    catalogues = cache(partial(Catalogue, graph))
    decided, lines = _read(path, catalogues)
    journal = Journal(decisions)
    known = journal.read()
    fresh = [made for pair, made in decided.items() if _is_news(made, known.standing.get(pair))]
    if fresh:
        for decision, problem in obstacles(catalogues(fresh[0].lang), known, fresh).items():
            raise KindofError.at(path, lines[decision.pair], problem)
        journal.append(fresh)
    return fresh


def _read(
    path: StrPath, catalogues: Callable[[str], Catalogue]
) -> tuple[dict[Pair, Decision], dict[Pair, int]]:
    """The decision on each link, and its row."""
    lines: dict[Pair, int] = {}
    decided: dict[Pair, Decision] = {}
    for row in read_table(path, dict.fromkeys(_READ, ()), optional=("new parent", "comment")):
        try:
            decision = _decision(row, catalogues)
        except KindofError as error:
            raise KindofError.at(path, row.line, str(error)) from error
        if decision is None:
            continue
        if _gist(decided.setdefault(decision.pair, decision)) != _gist(decision):
            raise KindofError.at(path, row.line, f"row {lines[decision.pair]} decides this link otherwise")
        lines[decision.pair] = row.line
    return decided, lines


def _is_news(decision: Decision, earlier: Decision | None) -> bool:
    """A row that only defers or comments does not unsettle what has been decided since the export."""
    if earlier is None:
        return True
    return _gist(decision) != _gist(earlier) and (decision.action != "defer" or earlier.action == "defer")


def _gist(decision: Decision) -> object:
    return decision.action, decision.chain, decision.comment


def _decision(row: Row, catalogues: Callable[[str], Catalogue]) -> Decision | None:
    word, hyponym, hypernym, key, parent, comment = (row.cells.get(name, "").strip() for name in _READ)
    if not (word or parent or (comment and key)):
        return None
    action = _ACTIONS.get(heading(word)) if word else "move" if parent else "defer"
    if action is None:
        raise KindofError(f"{word!r} is no decision; write {', '.join(WORDS)} or nothing")
    if parent and action not in ("reject", "move"):
        raise KindofError(f"the row says {word!r} and also names a new parent; clear one of the two")
    try:
        lang, *asked = msgspec.structs.astuple(msgspec.json.decode(key, type=_Key))
    except (msgspec.DecodeError, RecursionError) as error:
        raise KindofError("the key is missing or altered; copy it from a fresh export") from error
    question, catalogue = Question(*asked), catalogues(lang)
    for cell, term in (hyponym, question.hyponym), (hypernym, question.hypernym):
        label = term.label if term else ""
        # A spreadsheet program rewrites what looks like a number or a date, so only words are compared.
        if heading(cell) != heading(label) and not any(map(str.isdigit, label)):
            raise KindofError(f"{cell!r} stands where {label!r} was asked about; use the 'new parent' column")
    chosen = _parent(parent, question, catalogue) if parent else None
    return answer(question, "move" if parent else action, catalogue, chosen, comment)


def _parent(text: str, question: Question, catalogue: Catalogue) -> str | None:
    """The node that a reviewer means by a label or an id, or None for the row's suggestion."""
    if question.suggestion and fold(text) == fold(question.suggestion[0].label):
        return None
    nodes = catalogue.named(text) or [node for node in [text] if node in catalogue.taxonomy.nodes]
    if not nodes:
        raise KindofError(f"the new parent {text!r} is not in the taxonomy")
    if len(nodes) > 1:
        senses = (
            f"{node} ({' > '.join(term.label for term in catalogue.chain(node)[:2])})" for node in nodes
        )
        raise KindofError(f"{text!r} has several senses; write the id of one: {', '.join(senses)}")
    return nodes[0]
