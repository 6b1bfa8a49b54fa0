"""Time, memory and look-up as the corpus grows.

    python benchmarks/scale.py DATA [MILLIONS_OF_TOKENS ...]        (50 and 500 by default)

The text is DATA/corpora/en over and over. Each repetition respells another quarter of the long words, so the
vocabulary keeps growing. 500M tokens need about 16 GB in the temporary folder.
"""

import shutil
import sys
import time
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from measuring import HEADING, compile_kernels, measured, unpacked

import kindof

LONG, LOOKED_UP = 7, 200


def write_corpus(files: list[Path], wanted: int, out: Path) -> None:
    from kindof.corpus.readers import ReadOptions, read_corpus
    from kindof.corpus.tokeniser import tokenise

    with out.open("wb") as file:
        for lap in count():
            for chunk in (chunk for path in files for chunk in read_corpus(path, ReadOptions())):
                tokens, text = tokenise(chunk.data), np.frombuffer(chunk.data, np.uint8).copy()
                chosen = (np.diff(tokens.spans)[:, 0] >= LONG) & (tokens.digests >> lap % 20 + 30 & 3 == 0)
                for place, shift in (2, lap % 26), (3, lap // 26):
                    letters = tokens.offsets[chosen[tokens.numbers]] + place
                    letters = letters[(text[letters] >= ord("a")) & (text[letters] <= ord("z"))]
                    text[letters] = (text[letters] - ord("a") + shift) % 26 + ord("a")
                file.write(text.data)
                if (wanted := wanted - len(tokens.numbers)) <= 0:
                    return


def build(corpus: Path, out: Path) -> int:
    return kindof.index(corpus, out=out, threads=2).tokens


def look_up(index: Path) -> str:
    """Everything that the voters read of one term, for core concepts, one at a time."""
    from kindof.evidence.pool import Evidence
    from kindof.evidence.terms import Terms
    from kindof.indexing.manifest import open_index
    from kindof.language import load_language

    language, start, times = load_language("en"), time.perf_counter(), []
    tables = open_index(index)[1]
    evidence, opened = Evidence(language).pooled_with(tables), time.perf_counter() - start
    for concept in language.core[:LOOKED_UP]:
        start = time.perf_counter()
        terms = Terms.of(evidence, [concept.labels[0]])
        _ = terms.counts, terms.all_hits, terms.senses, terms.context, terms.own_vectors
        times.append(time.perf_counter() - start)
    size = sum(array.nbytes for array in tables.arrays.values()) / 2**30
    timings = f"opening {opened:.2f} s, a term's look-up {np.median(times) * 1000:.2f} ms"
    return f"{len(tables.terms):,} terms, tables of {size:.2f} GB; {timings}"


def main(data: str, *sizes: str) -> None:
    with TemporaryDirectory() as folder:
        work = Path(folder)
        files, corpus, out = unpacked(Path(data, "corpora/en"), work), work / "corpus.txt", work / "index"
        measured(compile_kernels, files[0], work)
        print(HEADING + f"{'wall ns/token':>15}{'CPU ns/token':>14}{'disk GB':>9}")
        for millions in map(int, sizes or (50, 500)):
            measured(write_corpus, files, millions * 10**6, corpus)
            cost = measured(build, corpus, out)
            tokens, disk = cost.result, sum(path.stat().st_size for path in out.iterdir()) / 2**30
            each = f"{cost.wall / tokens * 1e9:15.0f}{cost.cpu / tokens * 1e9:14.0f}{disk:9.2f}"
            print(
                cost.row(f"{tokens:,} tokens") + each, measured(look_up, out).result, sep="\n  ", flush=True
            )
            shutil.rmtree(out)


if __name__ == "__main__":
    main(*sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
