"""What the arranger learns from: branches of a wordnet, of thesauri and of a product taxonomy."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pyoxigraph

from kindof.tables import fold
from kindof.taxonomy.document import read_taxonomy
from kindof.taxonomy.graph import Taxonomy
from kindof.taxonomy.walk import descendants, roots

_SKOS = "http://www.w3.org/2004/02/skos/core#"
LANGUAGES = "en", "fr", "es"


@dataclass(frozen=True)
class Domain:
    source: str
    lang: str
    root: str
    parents: Mapping[str, set[str]]
    """Of every term but the root. A stray from another domain has none."""
    named: bool = True
    """Whether the arranger is told the root."""

    @property
    def is_thesaurus(self) -> bool:
        """Whether it files terms by subject, as a product taxonomy does too, and not strictly by kind."""
        return self.source != "wordnet"

    def ancestors(self, term: str) -> set[str]:
        found, level = set(), {term}
        while level := {up for node in level for up in self.parents.get(node, ())} - found:
            found |= level
        return found


def lessons(data: Path, wordnet: Path, asked: set[str]) -> Iterator[Domain]:
    """A domain is left out if more than a fifth of its terms are `asked` by a benchmark."""
    rng, files = random.Random(0), data / "formats" / "taxonomy"
    found = [
        *_branches("wordnet", "en", read_taxonomy(wordnet).taxonomy, 50_000, rng),
        *_unesco(files / "unesco-thesaurus.ttl", rng),
        *_gemet(read_taxonomy(files / "gemet-fr.rdf").taxonomy),
    ]
    for lang, terms in ("fr", 20_000), ("es", 10_000):
        taxonomy = read_taxonomy(data / "bench" / "tasks" / f"placement-{lang}" / "taxonomy.tsv").taxonomy
        found += _branches("wordnet", lang, taxonomy, terms, rng)
    for path in sorted(files.glob("taxonomy-with-ids.*")):
        found += _branches("products", path.suffixes[0][1:3], read_taxonomy(path).taxonomy, 2000, rng)
    found = [domain for domain in found if 5 * len(asked & set(domain.parents)) < len(domain.parents)]
    for domain in found:
        others = [other for other in found if other.lang == domain.lang and other.source != domain.source]
        if domain.source == "gemet" or rng.random() < 0.6:
            domain = _tidied(domain)
        yield _as_users_bring(domain, others, rng)
        if rng.random() < 0.5:
            yield _as_users_bring(_thinned(domain, rng.randint(5, 60), rng), others, rng)


def _tidied(domain: Domain) -> Domain:
    """Without the lone terms that stand under the root for want of a better place."""
    inner = {up for ups in domain.parents.values() for up in ups}
    kept = {term: ups for term, ups in domain.parents.items() if term in inner or ups != {domain.root}}
    return replace(domain, parents=kept or domain.parents)


def _as_users_bring(domain: Domain, others: Sequence[Domain], rng: random.Random) -> Domain:
    strays = (rng.choice(sorted(rng.choice(others).parents)) for _ in domain.parents if rng.random() < 0.02)
    parents = {**{stray: set() for stray in strays if stray != domain.root}, **domain.parents}
    return replace(domain, parents=parents, named=rng.random() > 0.12)


def _thinned(domain: Domain, size: int, rng: random.Random) -> Domain:
    """Some of the terms and most of their parents, each under the nearest ancestors that are left."""
    kept = set(rng.sample(sorted(domain.parents), min(size, len(domain.parents))))
    kept |= {up for term in sorted(kept) for up in sorted(domain.parents[term]) if rng.random() < 0.6}
    above = {term: domain.ancestors(term) & {*kept, domain.root} for term in sorted(kept - {domain.root})}
    parents = {term: ups.difference(*(above.get(up, ()) for up in ups)) for term, ups in above.items()}
    return replace(domain, parents=parents)


def _domain(source: str, lang: str, taxonomy: Taxonomy, root: str, nodes: Iterable[str]) -> Domain:
    """Those of the nodes that have no parent among them stand under the root."""
    names = {node: fold(name) for node in nodes for name in taxonomy.nodes[node].names(lang)[:1]}
    parents = defaultdict(set)
    for node, name in names.items():
        ups = {names[up] for up in taxonomy.parents.get(node, ()) if up in names}
        parents[name] |= ups - {name} or {fold(root)}
    parents.pop(fold(root), None)
    return Domain(source, lang, fold(root), dict(parents))


def _branches(source: str, lang: str, taxonomy: Taxonomy, terms: int, rng: random.Random) -> Iterator[Domain]:
    """Branches that do not overlap, until they hold so many terms."""
    tops, used = [node for node, children in taxonomy.children.items() if len(children) > 4], set()
    rng.shuffle(tops)
    for least in 250, 60:
        for top in tops:
            if len(used) < terms * (0.7 if least > 60 else 1) and top not in used:
                branch = descendants(taxonomy, top)
                if least < len(branch) < 1800 and 10 * len(used.intersection(branch)) < len(branch):
                    used.update(branch)
                    yield _domain(source, lang, taxonomy, taxonomy.nodes[top].name(lang), [top, *branch])


def _unesco(path: Path, rng: random.Random) -> Iterator[Domain]:
    """Each microthesaurus under its name, and a few of them together under the name of their field."""
    taxonomy, members, names = read_taxonomy(path).taxonomy, defaultdict(list), {}
    for triple in pyoxigraph.parse(path=path):
        if triple.predicate.value == f"{_SKOS}member":
            members[triple.subject.value].append(triple.object.value)
        elif triple.predicate.value == f"{_SKOS}prefLabel":
            names[triple.subject.value, triple.object.language] = triple.object.value
    for lang in LANGUAGES:
        for field, groups in ((field, groups) for field, groups in members.items() if groups[0] in members):
            parts = [
                _domain(
                    "unesco",
                    lang,
                    taxonomy,
                    names[group, lang],
                    (n for n in members[group] if n in taxonomy.nodes),
                )
                for group in rng.sample(groups, len(groups))
            ]
            root = fold(names[field, lang])
            while parts:
                count = rng.choice((1, 3, 5))
                some, parts = parts[:count], parts[count:]
                parents = {
                    term: ups for part in some for term, ups in ({part.root: {root}} | part.parents).items()
                }
                parents.pop(root, None)
                yield Domain("unesco", lang, root, parents) if len(some) > 1 else some[0]


def _gemet(taxonomy: Taxonomy) -> Iterator[Domain]:
    for theme in taxonomy.children[max(roots(taxonomy), key=lambda top: len(taxonomy.children.get(top, ())))]:
        members = taxonomy.children.get(theme, ())
        yield _domain("gemet", "fr", taxonomy, taxonomy.nodes[theme].name("fr"), members)
