import click


@click.command()
@click.argument("taxonomy", type=click.Path(), required=False)
@click.option("--index", type=click.Path(), help="An index of your corpus, made by `kindof index`.")
@click.option("--lang", help="Language of the terms.  [default: the index's or the file's own, or else en]")
@click.option("--terms", type=click.Path(), help="A list of terms whose proposed places you want to review.")
@click.option(
    "--decisions",
    type=click.Path(),
    help="The file that keeps your decisions.  [default: TAXONOMY.decisions.jsonl]",
)
@click.option("--no-starter", is_flag=True, help="Take evidence from the index alone.")
@click.option("--host", default="127.0.0.1", help="The address to listen on. The app has no passwords.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any free port.")
def command(
    taxonomy: str | None,
    index: str | None,
    lang: str | None,
    terms: str | None,
    decisions: str | None,
    no_starter: bool,
    host: str,
    port: int,
) -> None:
    """Browse and review a taxonomy, or the starter taxonomy, in a web browser.

    \b
    Examples:
      kindof serve --lang fr
      kindof serve thesaurus.ttl --index corpus.index --terms new.txt
    """
    from kindof.review import open_desk
    from kindof.tables import read_terms
    from kindof.web.app import serve

    listed = read_terms(terms) if terms else []
    desk = open_desk(taxonomy, index=index, lang=lang, starter=not no_starter, decisions=decisions)

    def ready(url: str) -> None:
        click.echo(f"Serving at {url} (Ctrl+C stops it)\nDecisions go to {desk.journal.path}")

    serve(desk, listed, host=host, port=port, packs=not (taxonomy or index or decisions), ready=ready)
