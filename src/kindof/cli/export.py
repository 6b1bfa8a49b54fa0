import click

from kindof.cli.options import label_lang_option
from kindof.cli.output import many


@click.command()
@click.argument("taxonomy", type=click.Path(), required=False)
@click.option(
    "--out", type=click.Path(), required=True, help="The file to write; its extension is the format."
)
@click.option(
    "--format",
    metavar="NAME",
    help="Overrides the extension: tsv, csv, xlsx, taxo, paths, json, turtle, ntriples, rdfxml, obo, lmf, "
    "graphml, dot, dump (the 2016 paper's two tables, zipped) or html (a site to browse).",
)
@label_lang_option
def command(taxonomy: str | None, out: str, format: str | None, lang: str | None) -> None:
    """Write a taxonomy, or the starter taxonomy, in another format.

    \b
    Examples:
      kindof export thesaurus.ttl --lang es --out thesaurus.xlsx
      kindof export --lang fr --out starter.ttl
    """
    from pathlib import Path

    from kindof.files import refuse_overwrite
    from kindof.taxonomy.document import read_taxonomy, write_taxonomy

    refuse_overwrite([out], [taxonomy])
    document = read_taxonomy(taxonomy) if taxonomy else None
    if document:
        graph, lang = document.taxonomy, lang or document.taxonomy.main_language
    else:
        from kindof.starter import starter_taxonomy

        lang = lang or "en"
        graph = starter_taxonomy(lang)
    if format == "html" or (not format and out.lower().endswith(".html")):
        from kindof.web.site import write_site

        write_site(graph, Path(out), lang)
    elif document:
        document.save(out, lang=lang, format=format)
    else:
        write_taxonomy(graph, out, lang, format)
    click.echo(
        f"Wrote {many(len(graph.nodes), 'concept')} and {many(len(graph.links), 'link')} to {out}", err=True
    )
