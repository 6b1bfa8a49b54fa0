"""What the judge learns from: labelled links and terms, each set against a taxonomy.

Terms that a benchmark task asks to place are never fitted on, and a quarter of the links is held out.
"""

import csv
import random
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from kindof.decide.network import Question
from kindof.decide.setting import core_taxonomy
from kindof.language import load_language
from kindof.taxonomy.document import read_taxonomy
from kindof.taxonomy.graph import Taxonomy
from kindof.taxonomy.walk import descendants

Answers = dict[Question, set[str]]
_VAGUE = 3
"""Concepts this close to the root say nothing of a term."""


@dataclass(frozen=True)
class Lesson:
    name: str
    lang: str
    taxonomy: Taxonomy
    links: dict[tuple[str, str], bool] = field(default_factory=dict)
    terms: dict[str, Answers] = field(default_factory=dict)
    closed: bool = False
    """Whether only the taxonomy's own nodes may be answers."""
    complete: bool = True
    """Whether all right answers are listed. If not, the lesson teaches ranking but not calibration."""
    held_out: bool = False
    weight: float = 1.0
    lists: list[dict[str, Answers]] = field(default_factory=list)
    """Further terms, which come a list at a time, as users bring them."""
    any_ancestor: bool = False
    starter_only: bool = False
    """Whether the evidence is the starter pack alone, which is thinner than an index."""
    forgetting: bool = False
    """Whether some terms are asked as if no source knew them."""


def read(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def is_held_out(term: str) -> bool:
    return zlib.crc32(term.lower().encode()) % 4 == 0


def lessons(tasks: Path, wordnet: Path) -> Iterator[Lesson]:
    rng = random.Random(0)
    yield from _judged(tasks, rng)
    yield from _from_wordnet(tasks, read_taxonomy(wordnet).taxonomy, usual_senses(wordnet), rng)
    for folder in sorted(tasks.glob("placement-*")):
        lang, taxonomy = folder.name[-2:], read_taxonomy(folder / "taxonomy.tsv").taxonomy
        asked = {
            row["term"]: {
                Question.NEAR: set(row["near"].split("|")),
                Question.ANCESTOR: set(row["right"].split("|")),
            }
            for row in read(folder / "answers.tsv")
        }
        yield Lesson(folder.name, lang, taxonomy, lists=[asked], held_out=True)
    for folder in sorted(tasks.glob("semeval-*")):
        lang, taxonomy = folder.name[-2:], read_taxonomy(folder / "taxonomy.tsv").taxonomy
        given = {
            taxonomy.nodes[node].name(lang): {Question.ANCESTOR: set(up)}
            for node, up in taxonomy.parents.items()
        }
        yield Lesson(
            f"given of {folder.name}",
            lang,
            taxonomy,
            lists=[given],
            complete=False,
            weight=2,
            any_ancestor=True,
        )
        asked = {
            row["term"]: {Question.ANCESTOR: set(row["hypernyms"].split("|"))}
            for row in read(folder / "answers.tsv")
        }
        yield Lesson(folder.name, lang, taxonomy, any_ancestor=True, lists=[asked], held_out=True)


def _judged(tasks: Path, rng: random.Random) -> Iterator[Lesson]:
    for folder in sorted(folder for folder in tasks.iterdir() if (folder / "links.tsv").exists()):
        links = {
            (row["hyponym"], row["hypernym"]): row["is_a"] == "1" for row in read(folder / "answers.tsv")
        }
        lang = folder.name[-2:]
        yield Lesson(folder.name, lang, Taxonomy.from_pairs(links), links=links)
        if len(links) > 5000:
            yield Lesson(
                f"{folder.name}, starter",
                lang,
                Taxonomy.from_pairs(links),
                links,
                weight=0.5,
                starter_only=True,
            )
            for size in 100, 400, 1500, 3000:
                some = dict(rng.sample(list(links.items()), size))
                yield Lesson(f"lists-{lang}", lang, Taxonomy.from_pairs(some), some, starter_only=size < 2000)


def answers_above(taxonomy: Taxonomy, nodes: list[str], telling: Callable[[str], bool]) -> Answers:
    answers: Answers = {Question.PARENT: set(), Question.NEAR: set(), Question.ANCESTOR: set()}
    seen, distance = set(nodes), 0
    while nodes := list(
        dict.fromkeys(up for node in nodes for up in taxonomy.parents.get(node, ()) if up not in seen)
    ):
        seen.update(nodes)
        distance += 1
        names = {
            label.text.lower() for node in nodes if telling(node) for label in taxonomy.nodes[node].labels
        }
        for question, reach in (Question.PARENT, 1), (Question.NEAR, 3), (Question.ANCESTOR, 99):
            if distance <= reach:
                answers[question] |= names
    return answers


def usual_senses(wordnet: Path) -> dict[str, tuple[str, bool]]:
    """The offset of each noun's first synset, and whether tagged text shows it to be the commonest."""
    entries = (line.split() for line in (wordnet / "index.noun").read_text().splitlines() if line[0] != " ")
    return {row[0].replace("_", " "): (row[-int(row[2])], row[-int(row[2]) - 1] != "0") for row in entries}


def _from_wordnet(
    tasks: Path, wordnet: Taxonomy, usual: dict[str, tuple[str, bool]], rng: random.Random
) -> Iterator[Lesson]:
    asked = {
        term.lower() for path in tasks.glob("*-en/terms.txt") for term in path.read_text("utf-8").split("\n")
    }
    senses: dict[str, list[str]] = {}
    for node in wordnet.parents:
        for label in wordnet.nodes[node].labels:
            if label.text.islower() and label.text not in asked:
                senses.setdefault(label.text, []).append(node)

    @cache
    def depth(node: str) -> int:
        return 1 + min(map(depth, wordnet.parents[node])) if node in wordnet.parents else 0

    def above(nodes: list[str]) -> Answers:
        return answers_above(wordnet, nodes, lambda node: depth(node) >= _VAGUE)

    def answered(terms: list[str]) -> dict[str, Answers]:
        first = {term: above([node for node in senses[term] if usual[term][0] in node]) for term in terms}
        return {term: {**above(senses[term]), Question.USUAL: first[term][Question.NEAR]} for term in terms}

    categories = [node for node in wordnet.children if len(wordnet.children[node]) > 7 and depth(node) >= 4]

    families = [
        found
        for node, children in wordnet.children.items()
        if depth(node) >= 4
        if len(found := [child for child in children if len(wordnet.children.get(child, ())) > 3]) > 2
    ]
    strays = sorted(senses)
    mentions: dict[str, list[str]] = {}
    for node in wordnet.nodes.values():
        for word in {word for text, _ in node.definitions for word in text.split()}:
            mentions.setdefault(word, []).append(node.id)

    def themed() -> dict[str, Answers]:
        """A list as users bring them: some members of a few categories, things to do with those, and strays.

        A term's usual sense is then the one that the list means.
        """
        nodes, related = [], rng.choice((0, 0.15, 0.4, 1))
        pool, counts = (rng.choice(families), (3, 5, 8)) if rng.random() < 0.4 else (categories, (1, 1, 2, 4))
        for category in rng.sample(pool, min(len(pool), rng.choice(counts))):
            members, size = descendants(wordnet, category), rng.choice((8, 20, 50))
            members = rng.sample(members, min(len(members), size))
            words = [label.text for node in (category, *members) for label in wordnet.nodes[node].labels[:1]]
            about = [node for word in words[:1] * 5 + words for node in mentions.get(word, ())[:200]]
            nodes += members + rng.sample(about, min(len(about), round(related * len(members))))
        nodes += [rng.choice(senses[term]) for term in rng.sample(strays, round(0.15 * related * len(nodes)))]
        found = {}
        for node in nodes:
            if names := [text for text, _ in wordnet.nodes[node].labels if node in senses.get(text, ())]:
                term, meant = rng.choice(names), above([node])
                found[term] = above(senses[term]) | {
                    Question.PARENT: meant[Question.PARENT],
                    Question.USUAL: meant[Question.NEAR],
                }
        return found

    taxonomy = read_taxonomy(tasks / "placement-en" / "taxonomy.tsv").taxonomy
    members = [term for term in taxonomy.parents if term in senses]
    everyday = [term for term in members if usual[term][1]]
    others = [term for term in senses if term not in taxonomy.nodes]
    noisy = Taxonomy.from_pairs(
        (row["hyponym"], row["hypernym"]) for row in read(tasks / "noisy-en" / "links.tsv")
    )
    some, few = (
        Taxonomy.from_pairs(link.spelling for link in rng.sample(taxonomy.links, size))
        for size in (6000, 500)
    )
    for given, starter_only, count in (
        (taxonomy, False, 8000),
        (taxonomy, True, 6000),
        (noisy, False, 3000),
        (some, True, 5000),
        (some, False, 2000),
        (few, True, 1500),
        (core_taxonomy(load_language("en")), False, 6000),
        (Taxonomy(), True, 1500),
    ):
        terms = rng.sample(members, count * 11 // 20) + rng.sample(others, count * 3 // 20)
        terms += rng.sample(everyday, count * 6 // 20)
        rng.shuffle(terms)
        lists = [answered(terms[::8]), *filter(None, (themed() for _ in range(count // 70)))]
        alone = answered([term for place, term in enumerate(terms) if place % 8])
        yield Lesson(
            "members-en", "en", given, terms=alone, lists=lists, starter_only=starter_only, forgetting=True
        )

    yield Lesson("ancestors-en", "en", taxonomy, terms=answered(rng.sample(members, 1500)), any_ancestor=True)

    tops = [node for node in wordnet.children if len(wordnet.children[node]) > 5 and 4 <= depth(node) <= 7]
    rng.shuffle(tops)
    branches = (branch for top in tops if 120 < len(branch := descendants(wordnet, top)) < 900)
    for _, branch in zip(range(30), branches, strict=False):
        name = {node: wordnet.nodes[node].labels[0].text for node in (*branch, *wordnet.parents[branch[0]])}
        pairs = [
            (name[n], name[up])
            for n in branch
            for up in wordnet.parents[n]
            if up in name and name[n] in senses
        ]
        if len(pairs) > 50:
            yield from _domain(pairs, answered([term for term, _ in pairs]), rng)


def _domain(
    pairs: list[tuple[str, str]], answers: dict[str, Answers], rng: random.Random
) -> Iterator[Lesson]:
    """A branch of the wordnet stands for a user's domain: as bare terms, and with errors put in."""
    bare = Taxonomy.from_pairs((term, "") for pair in pairs for term in pair)
    some = dict(rng.sample(list(answers.items()), min(len(answers), 200)))
    yield Lesson("domains, bare", "en", bare, terms=some, closed=True, weight=0.7)
    true = Taxonomy.from_pairs(pairs)
    links = {}
    for term, parent in pairs:
        wrong = [rng.choice(pairs)[1], rng.choice(true.children.get(parent.lower(), [term]))]
        wrong += true.children.get(term, [])[:1]
        other = rng.choice(wrong) if rng.random() < 0.3 else parent
        if other != term:
            links[term, other] = other == parent or other in answers[term][Question.ANCESTOR]
    yield Lesson("domains, noisy", "en", Taxonomy.from_pairs(links), links=links, weight=0.7)
