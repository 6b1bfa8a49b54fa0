"""Time the web app's search and term pages, for one reader and for twenty at once.

    python benchmarks/web.py [TAXONOMY] [--index DIR] [--lang CODE] [--seconds 15] [--pause 0.2]

Each reader types the first letters of a random node's label, a request to a letter, and opens that node's
page or, one time in five, an ancestor's. Readers pause between requests, by 0.2 s on average.
"""

import argparse
import http.client
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from statistics import quantiles
from urllib.parse import urlencode, urlsplit

from kindof import read_taxonomy

TYPED_LETTERS = 5


class Reader:
    def __init__(self, address, pause, seed):
        self.connection = http.client.HTTPConnection(address, timeout=120)
        self.pause, self.chance = pause, random.Random(seed)
        self.times, self.errors = defaultdict(list), 0

    def get(self, name, **query):
        start = time.perf_counter()
        self.connection.request("GET", f"/api/{name}?{urlencode(query)}")
        response = self.connection.getresponse()
        answer = json.load(response)
        self.times[name].append(1000 * (time.perf_counter() - start))
        if response.status != 200:
            raise http.client.HTTPException(answer)
        return answer

    def visit(self, node, label):
        for end in range(1, min(len(label), TYPED_LETTERS) + 1):
            self.get("search", q=label[:end])
            time.sleep(self.chance.uniform(0, 2 * self.pause))
        entry = self.get("term", id=node)
        if self.chance.random() < 0.2:
            entry = self.get("term", id=self.chance.choice(entry["ancestors"])["id"])
        self.get("links", id=entry["id"])
        self.get("usage", term=entry["label"])

    def read(self, labels, seconds):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            try:
                self.visit(*self.chance.choice(labels))
            except (OSError, ValueError, http.client.HTTPException):
                self.errors += 1
                self.connection.close()


def measure(address, labels, clients, seconds, pause):
    readers = [Reader(address, pause, f"{clients} {number}") for number in range(clients)]
    with ThreadPoolExecutor(clients) as pool:
        list(pool.map(lambda reader: reader.read(labels, seconds), readers))
    print(f"\n{clients} at once, pausing {pause} s: {sum(reader.errors for reader in readers)} errors")
    for name in ("search", "term", "links", "usage"):
        times = [each for reader in readers for each in reader.times[name]]
        cuts = quantiles(times, n=20, method="inclusive")
        print(f"  /api/{name:7} {len(times):6} requests   median {cuts[9]:6.1f} ms   95% {cuts[18]:6.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("taxonomy", nargs="?")
    parser.add_argument("--index")
    parser.add_argument("--lang", default="en")
    parser.add_argument("--seconds", type=float, default=15)
    parser.add_argument("--pause", type=float, default=0.2)
    options = parser.parse_args()
    if options.taxonomy:
        taxonomy = read_taxonomy(options.taxonomy).taxonomy
    else:
        from kindof.starter import starter_taxonomy

        taxonomy = starter_taxonomy(options.lang)
    labels = [(key, node.name(options.lang)) for key, node in taxonomy.nodes.items()]

    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", "from kindof.cli import main; main()", "serve", "--port", "0"]
        command += ["--lang", options.lang, "--decisions", f"{folder}/decisions.jsonl"]
        command += [options.taxonomy] if options.taxonomy else []
        command += ["--index", options.index] if options.index else []
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = urlsplit(server.stdout.readline().split()[2]).netloc
                print(f"{len(labels):,} nodes; serving after {time.perf_counter() - start:.1f} s")
                first = Reader(address, 0, "warm-up")
                first.visit(*labels[-1])
                while options.taxonomy and first.get("queue", limit=1)["working"]:
                    time.sleep(1)
                measure(address, labels, 1, options.seconds, 0)
                measure(address, labels, 20, options.seconds, options.pause)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
