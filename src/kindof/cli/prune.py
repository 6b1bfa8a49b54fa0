from collections import Counter
from typing import TYPE_CHECKING, Any

import click

from kindof.cli.options import decisions_option, engine_options, report_option, strict_option
from kindof.cli.output import check_outputs, coloured, listed, many, plain, write_outputs

if TYPE_CHECKING:
    from kindof.decide.reports import Pruning

_SHOWN = 200


@click.command()
@click.argument("taxonomy", type=click.Path())
@report_option
@click.option("--out", type=click.Path(), help="Write the taxonomy without the dropped links.")
@strict_option
@decisions_option
@engine_options
def command(taxonomy: str, report: str | None, out: str | None, **options: Any) -> None:
    """Judge each link of a taxonomy: keep, drop or unsure.

    \b
    Example:
      kindof prune mine.tsv --report verdicts.xlsx --out pruned.tsv
    """
    import kindof

    document = kindof.read_taxonomy(taxonomy)
    check_outputs(report, out, document, options)
    result = kindof.prune(document, **options)
    write_outputs(result, report, out)
    if not report and not out:
        _show_doubtful(result)
    counts = Counter(found.verdict for found in result)
    totals = ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in ("keep", "drop", "unsure"))
    click.echo(f"{many(len(result), 'link')}: {totals}", err=True)
    if out and result.orphans:
        names = [result.source.nodes[node].name(result.lang) for node in result.orphans]
        click.echo(f"Left with no parent: {listed(names)}", err=True)


def _show_doubtful(result: "Pruning") -> None:
    doubtful = sorted((found for found in result if found.verdict != "keep"), key=lambda found: found.score)
    links = [f"{plain(found.hyponym)} > {plain(found.hypernym)}" for found in doubtful[:_SHOWN]]
    width = min(max(map(len, links), default=0), 50)
    for found, link in zip(doubtful, links, strict=False):
        remarks = [f"better: {plain(found.better.hypernym)}" if found.better else "", found.note]
        said = "; ".join(filter(None, remarks))
        click.echo(f"{coloured(found.verdict, 7)}{found.score:.2f}  {link:{width}}  {said}".rstrip())
    if len(doubtful) > _SHOWN:
        click.echo(f"... and {len(doubtful) - _SHOWN:,} more; --report lists them all")
