"""Pruning by the 2020 paper's equations 3 and 4, beside the same equations over SQLite FTS5.

    python benchmarks/pruning.py DATA [MEGABYTES]

DATA holds corpora/en and bench/tasks/noisy-en/links.tsv. The corpus is the first MEGABYTES (8) of each
file. Both contenders get an index of the same lemmas, made before the clock starts, and one thread.
"""

import random
import re
import sqlite3
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from xopen import xopen

import kindof
from kindof.decide.paper2020 import Paper2020, Parameters
from kindof.decide.setting import Setting
from kindof.evidence.pool import Evidence
from kindof.indexing.manifest import open_index
from kindof.language import load_language
from kindof.language.tokens import TOKEN
from kindof.taxonomy.graph import Taxonomy

LINKS, MUST = 5000, 10
PAPER = Parameters()
Pair = tuple[str, str]


def cut_corpus(folder: Path, size: int, out: Path) -> None:
    with out.open("wb") as corpus:
        for path in sorted(folder.iterdir()):
            with xopen(path, "rb") as file:
                corpus.write(file.read(size).rpartition(b"\n")[0] + b"\n\n")


def fts5_index(corpus: Path, out: Path) -> sqlite3.Connection:
    """A row of lemmas for each paragraph."""
    key = cache(load_language("en").key)
    lemma = cache(lambda token: key(token) if re.search(r"\w", token) else "")
    connection = sqlite3.connect(out)
    connection.execute("create virtual table text using fts5(line)")
    with connection, corpus.open(encoding="utf-8") as lines:
        rows = (" ".join(filter(None, map(lemma, TOKEN.findall(line)))) for line in lines)
        connection.executemany("insert into text values (?)", ((f" {row} ",) for row in rows if row))
    return connection


def fts5_contexts(connection: sqlite3.Connection, term: str) -> list[str]:
    """Takes the first contexts, which is quicker than a random sample."""
    contexts, width, phrase = [], PAPER.window, f" {term} "
    quoted = '"' + term.replace('"', '""') + '"'
    for (line,) in connection.execute("select line from text where text match ?", (quoted,)):
        at = line.find(phrase)
        while at >= 0:
            left = line[:at].rsplit(None, width)[-width:]
            right = line[at + len(phrase) :].split(None, width)[:width]
            contexts.append(" ".join(["", *left, term, *right, ""]))
            at = line.find(phrase, at + 1)
        if len(contexts) >= PAPER.contexts:
            break
    return contexts[: PAPER.contexts]


def fts5_prune(connection: sqlite3.Connection, pairs: list[Pair]) -> list[bool]:
    """One query a term, and equation 4 only for the links that pass the threshold, as in kindof."""

    def measured(pairs: list[Pair]) -> dict[Pair, float]:
        others, scores = defaultdict(list), {}
        for term, other in pairs:
            others[term].append(other)
        for term in others:
            contexts = fts5_contexts(connection, term)
            for other in others[term]:
                phrase = f" {other} "
                scores[term, other] = sum(phrase in context for context in contexts) / (len(contexts) + 1)
        return scores

    forward = measured(pairs)
    backward = measured([(h, a) for a, h in pairs if forward[a, h] > PAPER.p])
    return [forward[a, h] > PAPER.p and forward[a, h] > backward[h, a] for a, h in pairs]


def timed(name: str, prune: Callable[[], list[bool]]) -> tuple[float, list[bool]]:
    """The second of two runs, so that files are in memory and kernels are loaded."""
    prune()
    start = time.process_time()
    kept = prune()
    seconds = time.process_time() - start
    print(f"{name:8}{seconds:8.2f} CPU s{len(kept) / seconds:10,.0f} links a second{sum(kept):6} kept")
    return seconds, kept


def main(data: Path, megabytes: int, work: Path) -> bool:
    lines = (data / "bench/tasks/noisy-en/links.tsv").read_text(encoding="utf-8").splitlines()[1:]
    taxonomy = Taxonomy.from_pairs(line.split("\t")[:2] for line in random.Random(0).sample(lines, LINKS))
    cut_corpus(data / "corpora/en", megabytes << 20, work / "corpus.txt")
    manifest = kindof.index(work / "corpus.txt", out=work / "index")
    connection = fts5_index(work / "corpus.txt", work / "fts5.db")
    setting = Setting(Evidence(load_language("en")).pooled_with(open_index(work / "index")[1]), taxonomy)
    _, terms, rows, ids = setting.asked([link[:2] for link in taxonomy.links])
    pairs = list(zip(terms.select(rows).keys, setting.evidence.keys(ids), strict=True))

    print(f"{len(pairs):,} links, {manifest.tokens:,} tokens")
    method = Paper2020(setting, PAPER, frozenset())
    ours, kept = timed("kindof", lambda: method.weigh(terms, rows, ids).accepted.tolist())
    theirs, also_kept = timed("FTS5", lambda: fts5_prune(connection, pairs))
    same = sum(one == other for one, other in zip(kept, also_kept, strict=True))
    print(f"{theirs / ours:.1f} times as fast (must: {MUST}); {same / len(pairs):.1%} of verdicts agree")
    return theirs / ours >= MUST


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with TemporaryDirectory() as folder:
        sys.exit(not main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 8, Path(folder)))
