import click

from kindof.cli.output import plain

SHOWN = 50


@click.command()
@click.argument("taxonomy", type=click.Path())
@click.option("--decisions", type=click.Path(), help="A decisions file.  [default: TAXONOMY.decisions.jsonl]")
@click.option("--out", type=click.Path(), required=True, help="Where to write the revised taxonomy.")
@click.option("--report", type=click.Path(), help="List the changes in a .tsv, .csv, .xlsx or .json file.")
def command(taxonomy: str, decisions: str | None, out: str, report: str | None) -> None:
    """Write a copy of a taxonomy with just the changes approved in review.

    \b
    Example:
      kindof apply thesaurus.ttl --out revised.ttl --report changes.tsv
    """
    from collections import Counter

    from kindof.review import apply, default_path

    changes = apply(taxonomy, decisions or default_path(taxonomy), out, report)
    # Those with a reason need attention, so they are shown even when there is a report.
    shown = [change for at, change in enumerate(changes) if change.reason or not (report or at >= SHOWN)]
    for change in shown:
        click.echo(plain(str(change)))
    if not report and len(shown) < len(changes):
        click.echo(f"... and {len(changes) - len(shown):,} more; --report lists them all")
    counts = ", ".join(f"{count:,} {kind}" for kind, count in Counter(c.kind for c in changes).items())
    click.echo(f"Wrote {out}: {counts or 'no changes'}", err=True)
