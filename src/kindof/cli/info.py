import click

from kindof.cli.options import terms_in
from kindof.cli.output import listed


@click.command()
@click.option("--index", type=click.Path(), help="The folder of an index.")
@click.option("--lang", help="Describe this language's starter pack instead.  [default: en]")
@click.option("--terms", type=click.Path(), help="A list of terms, to see how many of them are covered.")
def command(index: str | None, lang: str | None, terms: str | None) -> None:
    """Show what an index holds, and how many of your terms it covers.

    \b
    Example:
      kindof info --index index-es --terms terms.txt
    """
    from kindof.indexing.info import info

    labels = terms_in(terms) if terms else []
    found = info(index, lang=lang, terms=labels)
    click.echo(f"{'language':24}{found.lang:>14}")
    for name, count in found.holdings.items():
        click.echo(f"{name:24}{count:14,}")
    if found.sources:
        click.echo(f"read from {listed(found.sources)}")
    if labels:
        click.echo(f"\n{'your terms':24}{len(labels):14,}")
        for name, count in found.coverage.items():
            click.echo(f"{name:24}{count:14,}{count / len(labels):6.0%}")
    if found.unknown:
        click.echo(f"no evidence for {listed(found.unknown)}")
