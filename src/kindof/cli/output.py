"""Results on the terminal and in files."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from kindof.decide.reports import Placing, Pruning
    from kindof.decide.results import Judgement, Placement
    from kindof.taxonomy.document import Document

_LISTED = 12
COLOURS = {"keep": "green", "drop": "red", "unsure": "yellow", "high": "green", "low": "yellow"}


def plain(text: str) -> str:
    """Users' text must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def coloured(word: str, width: int = 0) -> str:
    return click.style(word.ljust(width), fg=COLOURS[word])


def many(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    others = len(names) - _LISTED
    return ", ".join(map(plain, names[:_LISTED])) + (f" and {others:,} more" if others > 0 else "")


def check_outputs(
    report: str | None,
    out: str | None,
    document: "Document | None",
    options: dict[str, Any],
    *inputs: str | None,
) -> None:
    """Refuse before the work what would be refused after it."""
    from kindof.files import refuse_overwrite
    from kindof.indexing.manifest import MANIFEST
    from kindof.tables import check_extension
    from kindof.taxonomy.document import output_format

    index = Path(options["index"]).glob(MANIFEST) if options["index"] else ()
    shared = (options["decisions"], options["vectors"], *index)
    refuse_overwrite([report, out], [document.path if document else None, *shared, *inputs])
    check_extension(report)
    if out:
        (document.output_format if document else output_format)(out)


def write_outputs(result: "Pruning | Placing", report: str | None, out: str | None) -> None:
    from kindof.taxonomy.edits import Create

    if report:
        result.write_report(report)
    if out:
        result.save(out)
        if created := [edit.label for edit in result.edits if isinstance(edit, Create)]:
            click.echo(f"New in {out}: {listed(created)}", err=True)


def show_support(found: "Judgement | Placement") -> None:
    for voter, score in found.votes:
        click.echo(f"  {voter:13}{score:.2f} {'#' * round(score * 20)}")
    for text, source, marks in found.quotes:
        edges = [0, *(edge for mark in marks for edge in mark), len(text)]
        pieces = (plain(text[start:end]) for start, end in pairwise(edges))
        sentence = "".join(
            click.style(piece, bold=True) if place % 2 else piece for place, piece in enumerate(pieces)
        )
        click.echo(f"  “{sentence}” " + click.style(f"({plain(source)})", dim=True))
