"""Fit the judge's correction for small taxonomies, and print its figures on the lists that were held out.

DATA holds bench/tasks. WORDNET is Princeton's database folder. The starter packs are the evidence.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from fit_judge.lessons import Lesson, read, usual_senses
from fit_judge.tables import Table, tabulate
from torch import nn

import kindof
from kindof import sparse
from kindof.decide.network import Network, Question, shipped_network
from kindof.decide.short_lists import SHIPPED, correction, rivals
from kindof.evidence.findings import Relation
from kindof.evidence.tables import Count
from kindof.evidence.terms import Terms
from kindof.sources import open_evidence
from kindof.taxonomy.walk import ancestors, descendants

_LISTS, _WORDNET_LISTS = 300, 16
_HIDDEN, _STEPS = 32, 2500


class PlainLists:
    """Lists as people make them, from WordNet's words in their usual senses."""

    def __init__(self, tasks: Path, folder: Path, rng: random.Random) -> None:
        self.wordnet, self.rng, usual = kindof.read_taxonomy(folder).taxonomy, rng, usual_senses(folder)
        self.evidence = open_evidence(None, "en", starter=True)
        asked = {
            term for path in tasks.glob("*-en/terms.txt") for term in path.read_text("utf-8").split("\n")
        }
        self.senses: dict[str, list[str]] = defaultdict(list)
        for node in self.wordnet.nodes.values():
            for text, _ in node.labels:
                self.senses[text].append(node.id)
        self.words = [word for word in self.senses if word.islower() and word in usual and word not in asked]
        uses = Terms.of(self.evidence, self.words).counts[:, Count.FREQUENCY]
        self.uses = dict(zip(self.words, uses, strict=True))
        self.names = {
            node: word
            for word in sorted(self.words, key=self.uses.get)
            for node in self.senses[word]
            if usual[word][0] in node
        }
        """For each concept, the commonest word that usually means it."""
        self.mentions: dict[str, list[str]] = defaultdict(list)
        for node, word in self.names.items():
            for other in {
                token for text, _ in self.wordnet.nodes[node].definitions for token in text.split()
            }:
                self.mentions[other].append(word)
        common = (node for node, word in self.names.items() if self.uses[word] > 200)
        found = ((node, self._named(descendants(self.wordnet, node))) for node in common)
        self.members = {node: words for node, words in found if 12 <= len(words) <= 1500}

    def draw(self, number: int) -> dict[tuple[str, str], bool]:
        """A few categories with some members each, and some wrong links. The number chooses the shape."""
        rng, mostly_wrong = self.rng, number % 4 == 1
        hubs, least = self._hubs(related=number % 2 == 1), rng.choice((0, 5, 20, 50))
        pools = {self.names[hub]: self._used(self.members[hub], least) for hub in hubs}
        sizes = (25, 70) if mostly_wrong else (2, 4, 8, 25)
        pairs = [
            (word, hub)
            for hub, pool in pools.items()
            for word in rng.sample(pool, min(len(pool), rng.choice(sizes)))
        ]
        lures = {hub: (self.mentions[hub], self._found_with(hub), self.words) for hub in pools}
        for _, hub in rng.sample(pairs, len(pairs) // 2):
            others = rng.choice([*lures[hub], *lures[hub][:2], rng.choice(list(pools.values()))])
            pairs.append((rng.choice(self._used(others[:300], least) or self.words), hub))
        if mostly_wrong:  # Each term is tried under several categories.
            pairs += [(word, rng.choice(list(pools))) for word, _ in pairs * rng.choice((1, 3))]
        elif number % 3:
            pairs += [
                (self.names[hub], up) for hub in hubs for up in self._named(ancestors(self.wordnet, hub))[:1]
            ]
        return {(word, hub): self._is_a(word, hub) for word, hub in pairs if word != hub}

    def _hubs(self, *, related: bool) -> list[str]:
        hubs = list(self.members)
        first = self.rng.choice(hubs)
        if related:
            above = ancestors(self.wordnet, first)[:2]
            family = {node for top in above for node in descendants(self.wordnet, top)}
            hubs = [hub for hub in hubs if hub in family]
        return sorted({first, *self.rng.sample(hubs, min(len(hubs), self.rng.randint(1, 9)))})

    def _found_with(self, hub: str) -> list[str]:
        """The nouns that text has beside a category: butter and milk for cheese."""
        term = Terms.of(self.evidence, [hub])
        near = self.evidence.keys(
            (term.context + term.hits(Relation.SIBLING) + term.hits(Relation.PART)).indices
        )
        return [word for word in near if word in self.uses]

    def _named(self, nodes: list[str]) -> list[str]:
        return [self.names[node] for node in nodes if node in self.names]

    def _used(self, words: list[str], least: int) -> list[str]:
        return [word for word in words if self.uses[word] >= least]

    def _is_a(self, word: str, hub: str) -> bool:
        above = (other for node in self.senses[word] for other in ancestors(self.wordnet, node))
        return any(other in self.senses[hub] for other in above)


def plain_lists(tasks: Path, folder: Path, rng: random.Random) -> Iterator[Lesson]:
    lists = PlainLists(tasks, folder, rng)
    for number in range(_LISTS):
        if links := lists.draw(number):
            yield Lesson("plain", "en", kindof.Taxonomy.from_pairs(links), links, held_out=number % 5 == 0)


def wordnet_lists(tasks: Path, rng: random.Random) -> Iterator[Lesson]:
    """Some short lists are of rare senses too, and must stay safe."""
    for folder in sorted(tasks.glob("noisy-*")):
        links = [
            ((row["hyponym"], row["hypernym"]), row["is_a"] == "1") for row in read(folder / "answers.tsv")
        ]
        for number in range(_WORDNET_LISTS):
            some = dict(rng.sample(links, rng.choice((30, 100, 300))))
            yield Lesson(
                "wordnet", folder.name[-2:], kindof.Taxonomy.from_pairs(some), some, held_out=number % 5 == 0
            )


def rivalry(lessons: list[Lesson], ratios: np.ndarray) -> np.ndarray:
    """Each link is a column of its own, in the row of its term."""
    terms = [f"{number} {term}" for number, lesson in enumerate(lessons) for term, _ in lesson.links]
    rows, links = np.unique(terms, return_inverse=True)[1], np.arange(len(terms))
    stated = sparse.matrix(rows, links, 1.0, (len(terms), len(terms)))
    return rivals(rows, links, stated, ratios[stated.indices]).T


def fit(inputs: np.ndarray, offset: np.ndarray, right: np.ndarray, features: list[str]) -> Network:
    torch.manual_seed(0)
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0) + 0.05
    rows, offsets, labels = (
        torch.tensor(part, dtype=torch.float32) for part in ((inputs - mean) / spread, offset, right)
    )
    model = nn.Sequential(
        nn.Dropout(0.1), nn.Linear(rows.shape[1], _HIDDEN), nn.ReLU(), nn.Dropout(0.2), nn.Linear(_HIDDEN, 1)
    )
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.3)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=_STEPS)
    for chosen in torch.randint(len(rows), (_STEPS, 256)):
        optimiser.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(
            model(rows[chosen])[:, 0] + offsets[chosen], labels[chosen]
        ).backward()
        optimiser.step()
        schedule.step()
    first, last = (
        [part.detach().numpy() for part in (layer.weight, layer.bias)] for layer in (model[1], model[4])
    )
    weights = first[0] / spread
    layers = {
        "weights 0": weights.T,
        "biases 0": first[1] - weights @ mean,
        "weights 1": last[0].T,
        "biases 1": last[1],
    }
    return Network(features, {}, layers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("wordnet", type=Path)
    args = parser.parse_args()
    torch.set_num_threads(1)
    judge, rng, tasks = shipped_network(), random.Random(0), args.data / "bench" / "tasks"
    evidence = {lang: open_evidence(None, lang, starter=True) for lang in ("en", "es", "fr")}
    lessons = [*plain_lists(tasks, args.wordnet, rng), *wordnet_lists(tasks, rng)]
    tables: list[Table] = [
        next(tabulate(lesson, evidence[lesson.lang], judge.proposing, 0)) for lesson in lessons
    ]
    features = np.concatenate([table.features for table in tables]).astype(np.float32)
    features = features[:, list(map(tables[0].names.index, judge.features))]
    answers = judge.answers(features.T)
    right = np.concatenate([table.labels[:, Question.LINK] for table in tables]) > 0
    kind, held = (
        np.repeat([getattr(lesson, field) for lesson in lessons], [len(t.labels) for t in tables])
        for field in ("name", "held_out")
    )
    shares = [(sum(lesson.links.values()) + 10) / (len(lesson.links) + 15) for lesson in lessons]
    share = np.repeat(shares, [len(table.labels) for table in tables])
    before = answers[:, Question.LINK]
    inputs = np.hstack((features, answers, rivalry(lessons, before)))
    network = fit(inputs[~held], (before + np.log(share / (1 - share)))[~held], right[~held], judge.features)
    network.write(SHIPPED)
    for name in "plain", "wordnet":
        for stage, ratios in ("before", before), ("after", before + correction(network, inputs.T)):
            true, false = (ratios[held & (kind == name) & side] for side in (right, ~right))
            area, lost, caught = (true[:, None] > false).mean(), (true < -2).mean(), (false < -2).mean()
            print(f"{name} {stage}: auc {area:.3f}; under -2: {lost:.3f} of right, {caught:.3f} of wrong")


if __name__ == "__main__":
    main()
