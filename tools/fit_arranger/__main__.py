"""Fit the shipped arranger, and print its figures on the domains that were held out.

DATA holds formats/taxonomy and bench/tasks. WORDNET is Princeton's database folder. INDEXES holds an index
named for each language, as fit_judge leaves them.
"""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from fit_arranger.domains import LANGUAGES, Domain, lessons
from fit_arranger.train import exercise, fit
from fit_judge.lessons import is_held_out

import kindof
from kindof.decide.arrange.rounds import SHIPPED, write_rounds
from kindof.sources import open_evidence
from kindof.tables import fold

_ROUNDS = 5
_REPORTED = 4
"""So many held-out domains of each source and language are scored, the largest first."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "data", "wordnet", "indexes":
        parser.add_argument(name, type=Path)
    parser.add_argument("--epochs", type=int, default=7)
    args = parser.parse_args()
    torch.set_num_threads(1)
    lists = (args.data / "bench" / "tasks").glob("texeval-*/terms.txt")
    asked = {fold(term) for path in lists for term in path.read_text("utf-8").splitlines()}
    domains = list(lessons(args.data, args.wordnet, asked))
    # Every third domain has only the starter pack, as many users do.
    evidence = {
        lang: [open_evidence(index, lang, starter=True) for index in (None, *[args.indexes / lang] * 2)]
        for lang in LANGUAGES
    }
    exercises = [
        exercise(domain, evidence[domain.lang][number % 3], asked)
        for number, domain in enumerate(domains)
        if not is_held_out(domain.root)
    ]
    rounds = []
    for seed in range(_ROUNDS):
        for one in exercises if rounds else ():
            one.contest.redraw(rounds[-1])
        rounds.append(fit(exercises, args.epochs, seed))
    write_rounds(SHIPPED, rounds)
    report([domain for domain in domains if is_held_out(domain.root) and domain.named])


def report(domains: Sequence[Domain]) -> None:
    """With the starter pack alone. A link is right if it leads to any ancestor other than the root."""
    groups = defaultdict(list)
    for domain in sorted(domains, key=lambda domain: -len(domain.parents)):
        groups[domain.source, domain.lang].append(domain)
    for (source, lang), group in sorted(groups.items()):
        wanted, links = 0, []
        for domain in group[:_REPORTED]:
            wanted += sum(map(len, domain.parents.values()))
            built = kindof.build(domain.parents, root=domain.root, lang=lang)
            for term, parent in (link.spelling for link in built.taxonomy.links):
                direct = parent in domain.parents[term]
                links.append((direct, direct or parent in domain.ancestors(term) - {domain.root}))
        direct, right = np.sum(links, axis=0)
        f1, made = 2 * direct / (len(links) + wanted), len(links)
        print(f"{source:10}{lang} {made} links for {wanted}: F1 {f1:.2f}, right {right / made:.2f}")


if __name__ == "__main__":
    main()
