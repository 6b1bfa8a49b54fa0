from typing import Any

import click

from kindof.cli.options import decisions_option, engine_options, report_option, terms_in
from kindof.cli.output import check_outputs, listed, many
from kindof.cli.progress import progress_bar


@click.command()
@click.option("--terms", type=click.Path(), help="Arrange just the terms of this list.")
@click.option("--root", help="The term under which they all go.")
@click.option(
    "--limit", type=click.IntRange(1), help="With no --terms, take only this many of the commonest nouns."
)
@click.option(
    "--out", type=click.Path(), required=True, help="The taxonomy to write; its extension sets the format."
)
@report_option
@decisions_option
@engine_options
def command(terms: str | None, out: str, report: str | None, **options: Any) -> None:
    """Induce a taxonomy from an index, or arrange a list of terms.

    \b
    Examples:
      kindof build --index my-index --out nouns.ttl
      kindof build --terms glossary.xlsx --root food --out food.tsv
    """
    import kindof

    check_outputs(report, out, None, options, terms)
    with progress_bar() as progress:
        built = kindof.build(terms_in(terms) if terms else None, progress=progress, **options)
    built.save(out)
    if report:
        built.write_report(report)
    click.echo(
        f"{many(len(built.taxonomy.nodes), 'concept')}, {many(len(built.taxonomy.links), 'link')}", err=True
    )
    if built.unplaced:
        click.echo(f"Unplaced: {listed(built.unplaced)}", err=True)
