"""Fit the judge's correction for small taxonomies, and print its figures on the lists that were held out.

DATA holds bench/tasks. WORDNET is Princeton's database folder. The starter packs are the evidence.
"""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from fit_judge.lessons import Lesson, read, usual_senses
from fit_judge.tables import Table, tabulate
from torch import nn

import kindof
from kindof.decide.network import Network, Question, shipped_network
from kindof.decide.short_lists import SHIPPED
from kindof.evidence.terms import Terms
from kindof.sources import open_evidence
from kindof.taxonomy.walk import ancestors, descendants

_LISTS, _WORDNET_LISTS = 300, 16
_HIDDEN, _STEPS = 32, 2500


def plain_lists(tasks: Path, folder: Path, rng: random.Random) -> Iterator[Lesson]:
    """A few categories with some members each, in their usual senses, and some wrong links."""
    wordnet, usual = kindof.read_taxonomy(folder).taxonomy, usual_senses(folder)
    asked = {term for path in tasks.glob("*-en/terms.txt") for term in path.read_text("utf-8").splitlines()}
    senses: dict[str, list[str]] = {}
    for node in wordnet.nodes.values():
        for text, _ in node.labels:
            senses.setdefault(text, []).append(node.id)
    words = [word for word in senses if word.islower() and word in usual and word not in asked]
    uses = dict(zip(words, Terms.of(open_evidence(None, "en", True), words).counts[:, 0], strict=True))
    name = {
        node: word for word in sorted(words, key=uses.get) for node in senses[word] if usual[word][0] in node
    }
    mentions: dict[str, list[str]] = {}
    for node, word in name.items():
        for other in {token for text, _ in wordnet.nodes[node].definitions for token in text.split()}:
            mentions.setdefault(other, []).append(word)
    members = {
        node: [name[n] for n in descendants(wordnet, node) if n in name]
        for node in name
        if uses[name[node]] > 200
    }
    hubs = [node for node, found in members.items() if 12 <= len(found) <= 1500]

    def is_a(word: str, hub: str) -> bool:
        return any(other in senses[hub] for node in senses[word] for other in ancestors(wordnet, node))

    for number in range(_LISTS):
        first, least = rng.choice(hubs), rng.choice((0, 5, 20, 50))
        family = {hub for above in ancestors(wordnet, first)[:2] for hub in descendants(wordnet, above)}
        near = [hub for hub in hubs if hub in family] if number % 2 else hubs
        chosen = {first, *rng.sample(near, min(len(near), rng.randint(1, 9)))}
        pools = {name[hub]: [word for word in members[hub] if uses[word] >= least] for hub in sorted(chosen)}
        pairs = [
            (word, hub)
            for hub, pool in pools.items()
            for word in rng.sample(
                pool, min(len(pool), rng.choice((25, 70) if number % 4 == 1 else (2, 4, 8, 25)))
            )
        ]
        for _, hub in rng.sample(pairs, len(pairs) // 3):
            other = rng.choice(
                [mentions.get(hub, words), mentions.get(hub, words), rng.choice(list(pools.values())), words]
            )
            pairs.append((rng.choice([word for word in other[:300] if uses[word] >= least] or words), hub))
        if number % 4 == 1:  # A mostly wrong list: each term is tried under several categories.
            pairs += [(word, rng.choice(list(pools))) for word, _ in pairs * rng.choice((1, 3))]
        elif number % 3:
            pairs += [
                (name[hub], name[up])
                for hub in sorted(chosen)
                for up in [n for n in ancestors(wordnet, hub) if n in name][:1]
            ]
        links = {(word, hub): is_a(word, hub) for word, hub in pairs if word != hub}
        if links:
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
    answers = judge.answers(features.T)
    right = np.concatenate([table.labels[:, Question.LINK] for table in tables]) > 0
    kind, held = (
        np.repeat([getattr(lesson, field) for lesson in lessons], [len(t.labels) for t in tables])
        for field in ("name", "held_out")
    )
    shares = [(sum(lesson.links.values()) + 10) / (len(lesson.links) + 15) for lesson in lessons]
    share = np.repeat(shares, [len(table.labels) for table in tables])
    inputs, before = np.hstack((features, answers)), answers[:, Question.LINK]
    network = fit(inputs[~held], (before + np.log(share / (1 - share)))[~held], right[~held], judge.features)
    network.write(SHIPPED)
    for name in "plain", "wordnet":
        for stage, ratios in ("before", before), ("after", before + network.answers(inputs.T)[:, 0]):
            true, false = (ratios[held & (kind == name) & side] for side in (right, ~right))
            area, lost, caught = (true[:, None] > false).mean(), (true < -2).mean(), (false < -2).mean()
            print(f"{name} {stage}: auc {area:.3f}; under -2: {lost:.3f} of right, {caught:.3f} of wrong")


if __name__ == "__main__":
    main()
