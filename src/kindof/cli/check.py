import click

from kindof.cli.options import label_lang_option
from kindof.cli.output import many

SHOWN = 20


@click.command()
@click.argument("taxonomy", type=click.Path())
@label_lang_option
@click.option("--report", type=click.Path(), help="Write every finding to a .tsv, .csv, .xlsx or .json file.")
@click.option(
    "--fail-on",
    type=click.Choice(["error", "warning", "info"]),
    help="Exit with status 1 if a finding is this grave or graver.",
)
def command(taxonomy: str, lang: str | None, report: str | None, fail_on: str | None) -> None:
    """Find cycles, orphans, shortcuts and repeated labels.

    \b
    Example:
      kindof check thesaurus.ttl --lang fr --report findings.tsv --fail-on error
    """
    from collections import Counter
    from itertools import groupby

    from kindof.files import refuse_overwrite
    from kindof.tables import check_extension, write_table
    from kindof.taxonomy.checks import SEVERITIES, check
    from kindof.taxonomy.document import read_taxonomy

    refuse_overwrite([report], [taxonomy])
    check_extension(report)
    graph = read_taxonomy(taxonomy).taxonomy
    findings = check(graph, lang)
    if report:
        rows = ((f.severity, f.code, f.line or None, f.message, " | ".join(f.nodes)) for f in findings)
        write_table(report, ["severity", "code", "line", "message", "ids"], rows)
    else:
        for code, group in groupby(findings, lambda finding: finding.code):
            alike = list(group)
            for finding in alike[:SHOWN]:
                place = f"{taxonomy}:{finding.line}" if finding.line else taxonomy
                click.echo(f"{place}: {finding.severity}: {finding.message} [{code}]")
            if len(alike) > SHOWN:
                click.echo(f"... and {len(alike) - SHOWN:,} more [{code}]; --report lists them all")
    counts = Counter(finding.severity for finding in findings)
    totals = ", ".join(f"{severity}: {counts[severity]:,}" for severity in SEVERITIES)
    click.echo(f"{many(len(graph.nodes), 'concept')}, {many(len(graph.links), 'link')}; {totals}")
    if fail_on and any(counts[severity] for severity in SEVERITIES[: SEVERITIES.index(fail_on) + 1]):
        raise SystemExit(1)
