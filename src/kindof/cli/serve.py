from typing import Any

import click

from kindof.cli.options import engine_options, review_options, terms_in


@click.command()
@click.argument("taxonomy", type=click.Path(), required=False)
@review_options
@engine_options
@click.option("--host", default="127.0.0.1", help="The address to listen on. The app has no passwords.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any free port.")
def command(
    taxonomy: str | None, terms: str | None, decisions: str | None, host: str, port: int, **options: Any
) -> None:
    """Browse and review a taxonomy, or the starter, in a browser.

    \b
    Examples:
      kindof serve --lang fr
      kindof serve thesaurus.ttl --index corpus.index --terms new.txt
    """
    from kindof.review import open_desk
    from kindof.web.app import serve

    listed = terms_in(terms) if terms else []
    desk = open_desk(taxonomy, decisions, **options)

    def ready(url: str) -> None:
        click.echo(f"Serving at {url} (Ctrl+C stops it)\nDecisions go to {desk.journal.path}")

    serve(
        desk, listed, host=host, port=port, packs=not (taxonomy or options["index"] or decisions), ready=ready
    )
