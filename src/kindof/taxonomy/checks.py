"""Faults of structure, which need no corpus."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from kindof.tables.text import fold
from kindof.taxonomy.graph import Link, Taxonomy
from kindof.taxonomy.walk import components, cycles

Severity = Literal["error", "warning", "info"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")

_MAX_NAMED = 10
_BITS = 4096


@dataclass(frozen=True)
class Finding:
    code: str
    severity: Severity
    message: str
    nodes: tuple[str, ...]
    line: int
    """Where the file states it, or 0 where the format has no lines to speak of."""


class _Fault(NamedTuple):
    template: str
    """With `{0}` and `{1}` for the first two nodes' names, or `{all}`."""
    nodes: tuple[str, ...]
    line: int = 0


def _at(link: Link, template: str) -> _Fault:
    return _Fault(template, link[:2], link.line)


def _cycles(taxonomy: Taxonomy, lang: str) -> Iterator[_Fault]:
    groups = cycles(taxonomy)
    group_of = {node: number for number, group in enumerate(groups) for node in group}
    lines = {
        group_of[link.child]: link.line
        for link in reversed(taxonomy.links)
        if link.child in group_of and group_of[link.child] == group_of.get(link.parent)
    }
    for number, group in enumerate(groups):
        yield _Fault("{all} are ancestors of one another", tuple(group), lines[number])


def _self_links(taxonomy: Taxonomy, lang: str) -> Iterator[_Fault]:
    return (_at(link, "{0} is its own parent") for link in taxonomy.links if link.child == link.parent)


def _repeated_links(taxonomy: Taxonomy, lang: str) -> Iterator[_Fault]:
    seen = set()
    for link in taxonomy.links:
        if link[:2] in seen:
            yield _at(link, "the link from {0} to {1} is stated again")
        seen.add(link[:2])


def _orphans(taxonomy: Taxonomy, lang: str) -> Iterator[_Fault]:
    for node in taxonomy.nodes:
        if node not in taxonomy.parents and node not in taxonomy.children:
            yield _Fault("{0} has no parent and no child", (node,))


def _shortcuts(taxonomy: Taxonomy, lang: str) -> Iterator[_Fault]:
    """Each cycle counts as one node. Ancestors are sets of bits, for `_BITS` candidate parents at a time."""
    rank = {node: number for number, group in enumerate(components(taxonomy)) for node in group}
    above: dict[int, set[int]] = defaultdict(set)
    for node in rank:
        above[rank[node]].update(rank[p] for p in taxonomy.parents.get(node, ()) if rank[p] != rank[node])
    candidates = sorted({parent for parents in above.values() if len(parents) > 1 for parent in parents})
    redundant: set[tuple[int, int]] = set()
    for start in range(0, len(candidates), _BITS):
        bits = {parent: 1 << place for place, parent in enumerate(candidates[start : start + _BITS])}
        ancestors: dict[int, int] = {}
        for child, parents in above.items():
            direct = indirect = 0
            for parent in parents:
                direct |= bits.get(parent, 0)
                indirect |= ancestors[parent]
            ancestors[child] = direct | indirect
            if direct & indirect:
                redundant.update((child, parent) for parent in parents if bits.get(parent, 0) & indirect)
    for link in taxonomy.links:
        if (rank[link.child], rank[link.parent]) in redundant:
            yield _at(link, "{0} is already under {1} by a longer chain")


def _repeated_labels(taxonomy: Taxonomy, lang: str) -> Iterator[_Fault]:
    bearers = defaultdict(list)
    for key, node in taxonomy.nodes.items():
        for name in node.names(lang)[:1]:
            bearers[fold(name)].append(key)
    for nodes in bearers.values():
        if len(nodes) > 1:
            yield _Fault(f"{{0}} is the preferred label of {len(nodes)} concepts", tuple(nodes))


def _missing_labels(taxonomy: Taxonomy, lang: str) -> Iterator[_Fault]:
    for key, node in taxonomy.nodes.items():
        if not node.names(lang):
            yield _Fault("{0} has no label in '{lang}'", (key,))


CHECKS: dict[str, tuple[Severity, Callable[[Taxonomy, str], Iterator[_Fault]]]] = {
    "cycle": ("error", _cycles),
    "self-link": ("error", _self_links),
    "repeated-link": ("warning", _repeated_links),
    "orphan": ("warning", _orphans),
    "shortcut": ("warning", _shortcuts),
    "missing-label": ("warning", _missing_labels),
    "repeated-label": ("info", _repeated_labels),
}


def check(taxonomy: Taxonomy, lang: str | None = None) -> list[Finding]:
    """Find cycles, orphans, redundant links and doubtful labels; the gravest come first."""
    lang = lang or taxonomy.main_language
    return [
        Finding(code, severity, _message(fault, taxonomy, lang), fault.nodes, fault.line)
        for code, (severity, faults) in CHECKS.items()
        for fault in faults(taxonomy, lang)
    ]


def _message(fault: _Fault, taxonomy: Taxonomy, lang: str) -> str:
    names = [repr(taxonomy.nodes[node].name(lang)) for node in fault.nodes[:_MAX_NAMED]]
    others = len(fault.nodes) - len(names)
    listed = ", ".join(names) + (f" and {others:,} more" if others else "")
    return fault.template.format(*names, all=listed, lang=lang)
