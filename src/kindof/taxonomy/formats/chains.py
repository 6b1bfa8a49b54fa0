"""Every link with the chain above it, for the formats that spell chains out."""

from collections.abc import Iterator
from pathlib import Path

from kindof.errors import KindofError
from kindof.taxonomy.graph import Taxonomy
from kindof.taxonomy.walk import spanning_forest

MAX_DEPTH = 200
"""A file of chains grows with the square of the depth."""


def check_depth(depth: int, path: Path, line: int | None = None) -> None:
    if depth > MAX_DEPTH:
        problem = f"a chain has more than {MAX_DEPTH} levels, too many to spell out; use a table of links"
        raise KindofError.at(path, line, problem)


def chains(taxonomy: Taxonomy, path: Path) -> Iterator[tuple[str, ...]]:
    """Root first, in the order of an outline. A node's children are listed under just one of its parents."""
    forest = spanning_forest(taxonomy)
    stack: list[tuple[str, ...]] = [(node,) for node in reversed(forest) if forest[node] is None]
    while stack:
        chain = stack.pop()
        check_depth(len(chain), path)
        yield chain
        if len(chain) == 1 or forest[chain[-1]] == chain[-2]:
            stack.extend((*chain, child) for child in reversed(taxonomy.children.get(chain[-1], ())))
