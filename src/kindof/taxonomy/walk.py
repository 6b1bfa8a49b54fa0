"""Walks over a taxonomy. None recurses, and all end in spite of cycles."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from kindof.taxonomy.graph import Taxonomy


def roots(taxonomy: Taxonomy) -> list[str]:
    """The nodes that have no parent, those with no link at all included."""
    return [node for node in taxonomy.nodes if node not in taxonomy.parents]


def ancestors(taxonomy: Taxonomy, node: str) -> list[str]:
    """Nearest first, without the node itself."""
    return list(reached(taxonomy.parents, node))[1:]


def descendants(taxonomy: Taxonomy, node: str) -> list[str]:
    """Nearest first, without the node itself."""
    return list(reached(taxonomy.children, node))[1:]


def reached(neighbours: Mapping[str, Sequence[str]], start: str) -> Iterator[str]:
    """`start`, then all that it leads to, nearest first. A node costs nothing until it is asked for."""
    order, seen = [start], {start}
    yield start
    for node in order:
        for other in neighbours.get(node, ()):
            if other not in seen:
                seen.add(other)
                order.append(other)
                yield other


def spanning_forest(taxonomy: Taxonomy) -> dict[str, str | None]:
    """Each node's parent on a shortest way up, parents first. A cycle that has no root is cut to make one."""
    forest: dict[str, str | None] = {}
    for tops in chain([roots(taxonomy)], (group[:1] for group in components(taxonomy))):
        queue = [top for top in tops if top not in forest]
        forest.update(dict.fromkeys(queue))
        for node in queue:
            fresh = [child for child in taxonomy.children.get(node, ()) if child not in forest]
            forest.update(dict.fromkeys(fresh, node))
            queue.extend(fresh)
        if len(forest) == len(taxonomy.nodes):
            break
    return forest


def cycles(taxonomy: Taxonomy) -> list[list[str]]:
    """Each group of two or more nodes that are all ancestors of one another."""
    return [group for group in components(taxonomy) if len(group) > 1]


def components(taxonomy: Taxonomy) -> Iterator[list[str]]:
    """The strongly connected components, parents before children (Kosaraju's algorithm, linear)."""
    seen: set[str] = set()
    for start in reversed(_finishing_order(taxonomy)):
        if start not in seen:
            seen.add(start)
            group = [start]
            for node in group:
                fresh = [parent for parent in taxonomy.parents.get(node, ()) if parent not in seen]
                seen.update(fresh)
                group.extend(fresh)
            yield group


def _finishing_order(taxonomy: Taxonomy) -> list[str]:
    order: list[str] = []
    seen: set[str] = set()
    stack = [(node, False) for node in taxonomy.nodes]
    while stack:
        node, finished = stack.pop()
        if finished:
            order.append(node)
        elif node not in seen:
            seen.add(node)
            stack.append((node, True))
            stack.extend((child, False) for child in taxonomy.children.get(node, ()))
    return order
