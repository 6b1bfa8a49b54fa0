from typing import Any

import click

from kindof.cli.options import engine_options
from kindof.cli.output import coloured, plain, show_support


@click.command()
@click.argument("hyponym")
@click.argument("hypernym")
@click.option(
    "--taxonomy", type=click.Path(), help="The taxonomy to learn from.  [default: the starter taxonomy]"
)
@engine_options
def command(hyponym: str, hypernym: str, **options: Any) -> None:
    """Judge one link, and show the votes and sentences behind it.

    \b
    Example:
      kindof explain brie cheese --index my-index
    """
    import kindof

    found = kindof.explain(hyponym, hypernym, **options)
    note = f" ({plain(found.note)})" if found.note else ""
    click.echo(f"{plain(hyponym)} > {plain(hypernym)}: {coloured(found.verdict)}, {found.score:.2f}{note}")
    show_support(found)
