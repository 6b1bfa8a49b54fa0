"""Indexing beside SQLite FTS5 and tantivy, patterns beside spaCy, and vectors beside gensim.

    python benchmarks/indexing.py DATA [indexing] [patterns] [vectors]

DATA holds corpora/en and dictionaries/en. The peers come with the `bench` extra; spaCy also needs its
model en_core_web_sm. Each contender runs in a process of its own, on two threads where it can use them.
"""

import shutil
import sqlite3
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import HEADING, compile_kernels, measured, opening, unpacked

import kindof

THREADS = 2
SPACY_BYTES = 400_000


def paragraphs(corpus: list[Path]) -> Iterator[str]:
    for path in corpus:
        with path.open(encoding="utf-8") as lines:
            yield from (line for line in lines if line != "\n")


def fts5(corpus: list[Path], out: Path) -> None:
    with sqlite3.connect(out / "fts5.db") as connection:
        connection.execute("create virtual table text using fts5(line, tokenize='porter unicode61')")
        connection.executemany("insert into text values (?)", zip(paragraphs(corpus)))


def tantivy(corpus: list[Path], out: Path) -> None:
    from tantivy import Document, Index, SchemaBuilder

    schema = SchemaBuilder().add_text_field("line", stored=True, tokenizer_name="en_stem").build()
    writer = Index(schema, str(out)).writer(500_000_000, THREADS)
    for line in paragraphs(corpus):
        writer.add_document(Document(line=line))
    writer.commit()
    writer.wait_merging_threads()


def postings(corpus: list[Path], out: Path) -> None:
    """What the peers do, with lemmas and tags in place of stems: text, tokens and postings on disk."""
    from kindof.corpus.analyse import analyse
    from kindof.corpus.postings import shard_arrays
    from kindof.corpus.readers import ReadOptions, read_corpus
    from kindof.corpus.shard import SHARD
    from kindof.indexing.shards import grouped
    from kindof.indexing.workers import start_workers
    from kindof.language import load_language

    def write(language, job):
        SHARD.write(out / str(job[0]), shard_arrays(analyse(job[1], language)))

    chunks = (chunk for path in corpus for chunk in read_corpus(path, ReadOptions()))
    with start_workers(THREADS, None) as workers:
        list(workers.here(partial(write, load_language("en")), enumerate(grouped(chunks))))


def whole(books: list[Path], corpus: list[Path], out: Path) -> None:
    kindof.index(corpus, dictionaries=books, out=out, threads=THREADS)


def indexing(corpus: list[Path], books: list[Path], work: Path) -> None:
    print(HEADING + f"{'x FTS5':>8}{'disk GB':>9}")
    jobs = {"SQLite FTS5": fts5, "tantivy": tantivy, "kindof, tokens and postings": postings}
    unit = 0.0
    for name, job in (jobs | {"kindof index, with dictionaries": partial(whole, books)}).items():
        (out := work / "out").mkdir()
        cost = measured(job, corpus, out)
        unit, disk = unit or cost.wall, sum(path.stat().st_size for path in out.iterdir()) / 2**30
        print(cost.row(name) + f"{cost.wall / unit:8.2f}{disk:9.2f}", flush=True)
        shutil.rmtree(out)


def spacy_patterns(path: Path) -> tuple[int, float]:
    """The tagger without the parser, and five of Hearst's patterns. Returns tokens and CPU seconds."""
    import spacy
    from spacy.matcher import Matcher

    nlp = spacy.load("en_core_web_sm", exclude=["parser", "ner", "senter"])
    phrase = [{"POS": {"IN": ["DET", "ADJ"]}, "OP": "*"}, {"POS": {"IN": ["NOUN", "PROPN"]}, "OP": "+"}]
    cues = [
        [{"LEMMA": word} for word in cue.split()]
        for cue in ("such as", "and other", "or other", "include", "be a")
    ]
    matcher = Matcher(nlp.vocab)
    matcher.add("is-a", [[*phrase, *cue, *phrase] for cue in cues], greedy="LONGEST")
    lines, tokens, start = opening(path, SPACY_BYTES).decode().splitlines(), 0, time.process_time()
    for document in nlp.pipe(filter(None, lines), batch_size=64):
        matcher(document)
        tokens += len(document)
    return tokens, time.process_time() - start


def our_patterns(path: Path) -> tuple[int, float]:
    """From bytes to the hits of every pattern. As for spaCy, loading is not timed."""
    from kindof.corpus.analyse import analyse
    from kindof.corpus.readers import ReadOptions, read_corpus
    from kindof.evidence.extract import find_hits
    from kindof.indexing.shards import grouped
    from kindof.language import load_language

    language, chunks, tokens = load_language("en"), read_corpus(path, ReadOptions()), 0
    find_hits(analyse([next(chunks)], language).passage, language)
    start = time.process_time()
    for group in grouped(chunks):
        passage = analyse(group, language).passage
        find_hits(passage, language)
        tokens += len(passage.lemmas)
    return tokens, time.process_time() - start


def patterns(corpus: list[Path], books: list[Path], work: Path) -> None:
    unit = 0.0
    for name, job in ("spaCy tagger and Matcher", spacy_patterns), ("kindof", our_patterns):
        tokens, seconds = measured(job, largest(corpus)).result
        unit = unit or tokens / seconds
        rate = tokens / seconds
        print(f"{name:34}{tokens:12,} tokens{rate:12,.0f} a CPU second{rate / unit:6.0f} x")


def word2vec(path: Path) -> None:
    """One epoch of CBOW from a file: gensim at its fastest. Its default is five."""
    from gensim.models import Word2Vec

    Word2Vec(corpus_file=str(path), vector_size=128, window=10, epochs=1, workers=THREADS)


def our_vectors(index: Path) -> None:
    from kindof.evidence.distribution import distribution
    from kindof.indexing.manifest import open_index
    from kindof.indexing.workers import start_workers
    from kindof.progress import silent

    tables = open_index(index)[1]
    with TemporaryDirectory() as scratch, start_workers(THREADS, None) as workers:
        distribution(tables.arrays, tables.shards, Path(scratch), workers, silent)


def write_lemmas(path: Path, work: Path) -> int:
    from kindof.indexing.fasttext import Sentences
    from kindof.progress import silent

    made = kindof.index(path, out=work / "index")
    with (work / "lemmas.txt").open("w", encoding="utf-8") as file:
        sentences = Sentences([work / "index" / name for name in made.shards], 1, silent)
        file.writelines(" ".join(sentence) + "\n" for sentence in sentences)
    return made.tokens


def vectors(corpus: list[Path], books: list[Path], work: Path) -> None:
    print(f"{HEADING}   on {measured(write_lemmas, largest(corpus), work).result:,} tokens")
    print(measured(word2vec, work / "lemmas.txt").row("gensim word2vec, one epoch"))
    print(measured(our_vectors, work / "index").row("kindof, contexts and vectors"))


def largest(corpus: list[Path]) -> Path:
    return max(corpus, key=lambda path: path.stat().st_size)


def main(data: str, *chosen: str) -> None:
    with TemporaryDirectory() as folder:
        work = Path(folder)
        corpus, books = (unpacked(Path(data, part, "en"), work) for part in ("corpora", "dictionaries"))
        measured(compile_kernels, corpus[0], work)
        for part in indexing, patterns, vectors:
            if part.__name__ in chosen or not chosen:
                part(corpus, books, work)


if __name__ == "__main__":
    main(*sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
