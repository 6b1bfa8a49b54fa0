"""Time every command and its API call, and print Markdown tables.

    python benchmarks/commands.py DATA INDEX [SECTION ...]

DATA holds corpora/en, bench/tasks and formats/taxonomy, and INDEX is an English index. The sections are
start, small, large, audit and peers, which run by default, and growth. The peers are in the `bench` extra.

Times are wall seconds of single runs. A command runs cold, with an empty KINDOF_CACHE, and then warm. Its API
call is made twice in a new process, with the cache filled: the first pays for imports and for loading.
"""

import argparse
import os
import random
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from jobs import AUDIT, CORPUS_BYTES, LARGE, PEERS, SMALL, Job
from measuring import measured
from xopen import xopen

import kindof

EXAMPLES = Path(__file__).parents[1] / "examples"


def prepare(data: Path, index: Path) -> None:
    """Put the inputs in the current folder."""
    from kindof.review import Decision, Journal, Term

    shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)
    Path("index").symlink_to(index)
    Path("unesco.ttl").symlink_to(data / "formats/taxonomy/unesco-thesaurus.ttl")
    Path("gemet.rdf").symlink_to(data / "formats/taxonomy/gemet-fr.rdf")
    for task in "noisy-en", "placement-en":
        Path(task).symlink_to(data / "bench/tasks" / task)
    with xopen(min((data / "corpora/en").iterdir()), "rb") as file:
        Path("corpus.txt").write_bytes(file.read(CORPUS_BYTES).rpartition(b"\n")[0])
    kindof.index("pantry/corpus.txt", out="pantry-index")
    links = kindof.read_taxonomy("unesco.ttl").taxonomy.links[:5]
    Journal("five.jsonl").append(
        Decision("reject", *(Term(id, id) for id in link[:2]), "en") for link in links
    )


def write_growing(links: int, terms: int) -> None:
    """A tenth of the links are the starter taxonomy's. The rest put a random noun before a random hyponym.

    Such a phrase stands under the hyponym's parent or, one time in five, under an earlier phrase.
    """
    from kindof.starter import starter_taxonomy
    from kindof.tables import write_table

    starter, chance = starter_taxonomy("en"), random.Random(0)
    pairs = [tuple(starter.nodes[end].name("en") for end in link[:2]) for link in starter.links]
    nouns = [child for child, _ in pairs if " " not in child]

    def made(count: int) -> list[tuple[str, ...]]:
        rows = chance.sample(pairs, min(count // 10 + 1, len(pairs)))
        while len(rows) < count:
            child, parent = chance.choice(pairs)
            rows.append(
                (f"{chance.choice(nouns)} {child}", parent if len(rows) % 5 else chance.choice(rows)[0])
            )
        return rows

    write_table("links.tsv", ("hyponym", "hypernym"), made(links))
    write_table("terms.tsv", ("term",), (row[:1] for row in made(terms)))


@contextmanager
def empty_folder() -> Iterator[None]:
    with TemporaryDirectory(dir=Path.cwd()) as folder, chdir(folder):
        yield


def empty_cache() -> None:
    shutil.rmtree(os.environ["KINDOF_CACHE"], ignore_errors=True)


def run(command: str, **environment: str) -> tuple[float, float]:
    """Wall seconds and peak gigabytes. A server is stopped once it listens."""
    words = [sys.executable, "-c", "from kindof.cli import main; main()", *shlex.split(command)]
    with empty_folder():
        start, said = time.perf_counter(), ""
        child = subprocess.Popen(
            words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=os.environ | environment
        )
        for said in child.stdout:
            if said.startswith("Serving at"):
                child.kill()
                break
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
    if status and not said.startswith("Serving at"):
        sys.exit(f"kindof {command}: {said}")
    return seconds, usage.ru_maxrss / 2**20


def twice(source: str) -> list[float]:
    times = []
    for _ in range(2):
        with empty_folder():
            start = time.perf_counter()
            exec(source, {"kindof": kindof})
            times.append(time.perf_counter() - start)
    return times


def row(*cells: object) -> None:
    print("|", " | ".join(f"{c:.2f}" if isinstance(c, float) else str(c) for c in cells), "|", flush=True)


def heading(*names: str) -> None:
    print()
    row(*names)
    print("|---|" + "--:|" * (len(names) - 1))


def time_start() -> None:
    heading("Starting", "s", "Peak GB")
    row("`--help`, the best of five", *min(run("--help") for _ in range(5)))
    for command in "place halibut", "index ../pantry/corpus.txt --out index":
        empty_cache()
        with TemporaryDirectory() as kernels:
            name = f"The first `{command.split()[0]}`: an empty cache, and no kernel compiled"
            row(name, *run(command, NUMBA_CACHE_DIR=kernels))


def time_jobs(title: str, jobs: tuple[Job, ...]) -> None:
    heading(title, "Command, cold", "warm", "Peak GB", "API, first", "again", "Peak GB")
    for name, command, call in jobs:
        empty_cache()
        (cold, cold_peak), (warm, warm_peak) = run(command), run(command)
        called = measured(twice, call)
        row(name, cold, warm, max(cold_peak, warm_peak), *called.result, called.gigabytes)


def time_peers() -> None:
    """The better of two calls, so that neither side pays for imports."""
    heading("Beside peers", "kindof, s", "Peak GB", "Peer", "s", "Peak GB", "Times as fast")
    for name, call, peer, peers_call in PEERS:
        ours, theirs = measured(twice, call), measured(twice, peers_call)
        own, other = min(ours.result), min(theirs.result)
        row(name, own, ours.gigabytes, peer, other, theirs.gigabytes, f"{other / own:.1f}")


def time_growth(link_counts: list[int], term_counts: list[int]) -> None:
    """What depends only on the evidence and the starter taxonomy is cached before the clock starts."""
    heading("Growth", "s", "Peak GB", "ms each")
    run("place halibut --index ../index")
    for links, terms in zip(link_counts, term_counts, strict=True):
        measured(write_growing, links, terms)
        for name, count, command in (
            (f"`prune`, {links:,} links", links, "prune ../links.tsv"),
            (f"`place`, {terms:,} terms", terms, "place --terms ../terms.tsv"),
        ):
            seconds, peak = run(f"{command} --index ../index --report r.tsv")
            row(name, seconds, peak, 1000 * seconds / count)


def main() -> None:
    sections = {
        "start": time_start,
        "small": lambda: time_jobs("Small, on the starter pack", SMALL),
        "large": lambda: time_jobs("Large", LARGE),
        "audit": lambda: time_jobs("An audit, on the starter packs", AUDIT),
        "peers": time_peers,
        "growth": lambda: time_growth(options.links, options.terms),
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("index", type=Path)
    parser.add_argument("sections", nargs="*", default=list(sections)[:-1])
    parser.add_argument("--links", type=int, nargs=2, default=[50_000, 500_000], help="sizes for growth")
    parser.add_argument("--terms", type=int, nargs=2, default=[1500, 15_000], help="sizes for growth")
    options = parser.parse_args()
    if unknown := set(options.sections).difference(sections):
        parser.error(f"there is no section {min(unknown)!r}: choose from {', '.join(sections)}")
    data, index = options.data.resolve(strict=True), options.index.resolve(strict=True)
    with TemporaryDirectory() as work, chdir(work):
        os.environ["KINDOF_CACHE"] = f"{work}/cache"
        measured(prepare, data, index)  # This process stays small, since a child inherits its peak.
        run("place halibut --index ../pantry-index")  # Compiles the kernels that indexing does not use.
        for name in options.sections:
            sections[name]()


if __name__ == "__main__":
    main()
