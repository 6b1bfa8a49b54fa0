"""The options that commands share, under the names of the Python API's arguments."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])


def _assignments(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    if wrong := [value for value in values if "=" not in value]:
        raise click.BadParameter(f"write NAME=VALUE, not {wrong[0]!r}")
    return dict(value.split("=", 1) for value in values)


def _names(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> list[str]:
    return [name.strip() for value in values for name in value.split(",")]


_ENGINE = (
    click.option("--index", type=click.Path(), help="An index made by `kindof index`."),
    click.option("--lang", help="en, es, fr, or a language pack's folder.  [default: the index's, or en]"),
    click.option("--starter/--no-starter", default=True, help="Pool the index with the starter pack."),
    click.option("--method", type=click.Choice(["learned", "paper2020", "paper2016"]), default="learned"),
    click.option("--encoder", metavar="NAME", help="Add a sentence encoder, from the model hub or a folder."),
    click.option("--vectors", type=click.Path(), help="Word vectors in a format of word2vec or fastText."),
    click.option("--without", metavar="VOTER", multiple=True, callback=_names, help="Switch a voter off."),
    click.option(
        "--set",
        "parameters",
        metavar="NAME=VALUE",
        multiple=True,
        callback=_assignments,
        help="Set a parameter of the method.",
    ),
)
decisions_option = click.option("--decisions", type=click.Path(), help="Obey the decisions made in review.")
report_option = click.option(
    "--report", type=click.Path(), help="Write a row per answer: .tsv, .csv, .xlsx or .json."
)
strict_option = click.option(
    "--strict", is_flag=True, help="Hold skos:broader links to be is-a, so that they may be dropped."
)
label_lang_option = click.option(
    "--lang", help="Language of the labels.  [default: en, or else the file's own]"
)
_REVIEW = (
    click.option("--terms", type=click.Path(), help="A list of terms whose proposed places to review."),
    click.option(
        "--decisions",
        type=click.Path(),
        help="The file that keeps your decisions.  [default: TAXONOMY.decisions.jsonl]",
    ),
    strict_option,
)


def terms_in(path: str) -> list[str]:
    """The list that an option names. An empty one is no error, but may well be a failed export."""
    from kindof.tables import read_terms

    if not (terms := read_terms(path)):
        click.echo(f"{path}: holds no terms", err=True)
    return terms


def review_options(command: Command) -> Command:
    return _with(_REVIEW, command)


def engine_options(command: Command) -> Command:
    return _with(_ENGINE, command)


def _with(options: Sequence[Callable[[Command], Command]], command: Command) -> Command:
    for option in reversed(options):
        command = option(command)
    return command
