from typing import Any

import click

from kindof.cli.output import many


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(allow_dash=True))
@click.option("--out", required=True, type=click.Path(), help="The folder of the index.")
@click.option("--lang", help="A language code, or a pack's folder.  [default: en, or the index's own]")
@click.option(
    "--dictionary",
    "dictionaries",
    multiple=True,
    type=click.Path(allow_dash=True),
    help="A table of headwords and definitions, a Wiktextract file, or a folder of them. May be repeated.",
)
@click.option("--append", is_flag=True, help="Add to the index in --out instead of replacing it.")
@click.option("--format", help="The files' format, where it is not worked out: text, jsonl, vertical, ...")
@click.option("--field", default="text", help="Where JSON Lines and Parquet keep the text.")
@click.option("--columns", help="A vertical file's columns, as in word,tag,lemma.")
@click.option("--tagset", help="A vertical file's tagset: penn, freeling, ud, ... or a file.")
@click.option("--threads", type=click.IntRange(min=1), help="[default: one a core, up to 8]")
@click.option("--cluster", metavar="ADDRESS", help="A Dask scheduler whose workers can all write to --out.")
def command(paths: tuple[str, ...], out: str, **options: Any) -> None:
    """Index corpus files or folders, and dictionaries.

    \b
    Example:
      kindof index articles/ --dictionary glossary.tsv --lang es --out index-es
    """
    from kindof.cli.progress import progress_bar
    from kindof.indexing.build import index

    with progress_bar() as progress:
        made = index(paths, out=out, progress=progress, **options)
    text = f"{many(made.tokens, 'token')} in {many(made.sentences, 'sentence')}"
    click.echo(f"{out}: {text}, from {many(len(made.sources), 'file')}")
