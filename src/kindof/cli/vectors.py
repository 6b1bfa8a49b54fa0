from typing import Any

import click

_COUNT = click.IntRange(min=1)


@click.command()
@click.option("--index", required=True, type=click.Path(), help="An index made by `kindof index`.")
@click.option("--out", required=True, type=click.Path(), help="A .bin file, with subwords, or a .vec file.")
@click.option("--model", type=click.Choice(["skipgram", "cbow"]), default="skipgram")
@click.option("--size", type=click.IntRange(2, 4096), default=100, help="Numbers in a vector.")
@click.option("--window", type=_COUNT, default=5, help="Words of context on each side.")
@click.option("--epochs", type=_COUNT, default=5, help="Passes over the text.")
@click.option("--min-count", type=_COUNT, default=5, help="Leave out rarer words.")
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0)
@click.option("--threads", type=_COUNT, default=1, help="More are faster, but only one is repeatable.")
def command(index: str, out: str, **options: Any) -> None:
    """Train fastText word vectors on an index, for --vectors.

    \b
    Example:
      kindof vectors --index index-fr --model cbow --out french.bin
    """
    from kindof.cli.progress import progress_bar
    from kindof.indexing.fasttext import train_vectors

    with progress_bar() as progress:
        words = train_vectors(index, out, progress=progress, **options)
    click.echo(f"{out}: vectors of {words:,} words")
