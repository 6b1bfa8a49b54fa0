from typing import Any

import click

from kindof.cli.options import engine_options, review_options, terms_in
from kindof.cli.output import many


@click.command()
@click.argument("taxonomy", type=click.Path())
@click.option("--out", type=click.Path(), help="Write the open questions to an .xlsx, .csv or .tsv file.")
@click.option("--import", "filled", type=click.Path(), help="Record the decisions in a filled-in sheet.")
@review_options
@engine_options
def command(
    taxonomy: str,
    out: str | None,
    filled: str | None,
    terms: str | None,
    decisions: str | None,
    **options: Any,
) -> None:
    """Review in a spreadsheet: export questions, import answers.

    \b
    Examples:
      kindof review thesaurus.ttl --terms new.txt --out sheet.xlsx
      kindof review thesaurus.ttl --import sheet.xlsx
    """
    from kindof.files import refuse_overwrite
    from kindof.review import default_path, export_sheet, import_sheet, open_desk
    from kindof.review.sheet import check_target

    path = decisions or default_path(taxonomy)
    refuse_overwrite([out, path], [taxonomy, filled, terms])
    if filled and not out:
        recorded = import_sheet(filled, taxonomy, path)
        click.echo(f"Recorded {len(recorded):,} new decisions in {path}", err=True)
    elif out and not filled:
        check_target(out)
        listed = terms_in(terms) if terms else []
        desk = open_desk(taxonomy, path, **options)
        desk.ask(listed)
        click.echo(f"Wrote {many(export_sheet(desk, out), 'question')} to {out}", err=True)
    else:
        raise click.UsageError("give either --out or --import")
