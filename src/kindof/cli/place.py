from typing import TYPE_CHECKING, Any

import click

from kindof.cli.options import decisions_option, engine_options, report_option, terms_in
from kindof.cli.output import check_outputs, coloured, many, plain, show_support, write_outputs

if TYPE_CHECKING:
    from kindof.decide.reports import Placing


@click.command()
@click.argument("term", nargs=-1)
@click.option("--terms", type=click.Path(), help="A list of terms: text, CSV or XLSX.")
@click.option("--taxonomy", type=click.Path(), help="Where to place them.  [default: the starter taxonomy]")
@report_option
@click.option("--out", type=click.Path(), help="Write the taxonomy with the terms in it.")
@click.option("--top", type=click.IntRange(1), help="The N best hypernyms, instead of one per sense.")
@click.option("--candidates", type=click.Path(), help="Answer only with terms of this list.")
@click.option("--ancestors", is_flag=True, help="Rank indirect hypernyms as answers too.")
@click.option("--why", is_flag=True, help="Show the votes and sentences behind each answer.")
@decisions_option
@engine_options
def command(
    term: tuple[str, ...],
    terms: str | None,
    taxonomy: str | None,
    report: str | None,
    out: str | None,
    candidates: str | None,
    why: bool,
    **options: Any,
) -> None:
    """Give each term its chain of hypernyms, one per sense.

    \b
    Examples:
      kindof place brie "electric guitar"
      kindof place --terms new.xlsx --taxonomy mine.ttl --out grown.ttl
    """
    import kindof

    if not term and not terms:
        raise click.UsageError("give some terms, or a list of them with --terms")
    document = kindof.read_taxonomy(taxonomy) if taxonomy else None
    check_outputs(report, out, document, options, terms, candidates)
    labels = [*term, *(terms_in(terms) if terms else ())]
    result = kindof.place(
        labels, document, candidates=terms_in(candidates) if candidates else None, **options
    )
    write_outputs(result, report, out)
    if report or out:
        _summarise(result)
    else:
        _show(result, taxonomy, why)


def _summarise(result: "Placing") -> None:
    firsts = [found for found in result if found.rank == 1]
    placed = sum(bool(found.chain) for found in firsts)
    high = sum(found.certainty == "high" for found in firsts)
    click.echo(f"{many(len(firsts), 'term')}: {placed:,} placed, {high:,} with high certainty", err=True)


def _show(result: "Placing", taxonomy: str | None, why: bool) -> None:
    for found in result:
        name = click.style(plain(found.term), bold=True)
        if not found.chain:
            click.echo(f"{'':11}{name}: not placed; {found.note}")
            continue
        note = "  (new sense)" * found.new_sense
        chain = " > ".join(plain(step.label) + ("*" if step.new and taxonomy else "") for step in found.chain)
        click.echo(f"{coloured(found.certainty, 5)}{found.score:.2f}  {name} > {chain}{note}")
        if why:
            show_support(found)
    if taxonomy and any(step.new for found in result for step in found.chain):
        click.echo(f"* not in {taxonomy}", err=True)
