"""What prune, place and review do to a taxonomy. A format applies these to the user's original text."""

from collections.abc import Sequence
from dataclasses import dataclass

from kindof.errors import KindofError
from kindof.taxonomy.graph import Link, Node, Taxonomy, Text


@dataclass(frozen=True)
class Drop:
    """Remove every statement of this link. Both nodes stay."""

    child: str
    parent: str


@dataclass(frozen=True)
class Add:
    """State a link. Each end is the id of a node of the file, or of a `Create` in the same list."""

    child: str
    parent: str


@dataclass(frozen=True)
class Create:
    """A new concept. `id` holds within one list of edits only: the format gives the lasting one."""

    id: str
    label: str
    lang: str


Edit = Drop | Add | Create


def apply_edits(taxonomy: Taxonomy, edits: Sequence[Edit]) -> Taxonomy:
    """Drops always come first. Dropping an absent link, or adding a present one, does nothing."""
    nodes = dict(taxonomy.nodes)
    for edit in edits:
        if isinstance(edit, Create):
            if edit.id in nodes or not edit.label.strip():
                raise KindofError(f"cannot create {edit.id!r}: a new concept needs a label and an unused id")
            nodes[edit.id] = Node(edit.id, (Text(edit.label, edit.lang),))
    dropped = {(edit.child, edit.parent) for edit in edits if isinstance(edit, Drop)}
    links = [link for link in taxonomy.links if link[:2] not in dropped]
    present = {link[:2] for link in links}
    for pair in dict.fromkeys((edit.child, edit.parent) for edit in edits if isinstance(edit, Add)):
        if unknown := [end for end in pair if end not in nodes]:
            raise KindofError(f"cannot link {pair[0]!r} to {pair[1]!r}: there is no concept {unknown[0]!r}")
        if pair not in present:
            links.append(Link(*pair))
    return Taxonomy(nodes, links)


def net_edits(taxonomy: Taxonomy, edits: Sequence[Edit]) -> list[Edit]:
    """The same change, without the edits that repeat or undo one another or change nothing."""
    before = dict.fromkeys(link[:2] for link in taxonomy.links)
    after = dict.fromkeys(link[:2] for link in apply_edits(taxonomy, edits).links)
    return [
        *(edit for edit in edits if isinstance(edit, Create)),
        *(Drop(*pair) for pair in before if pair not in after),
        *(Add(*pair) for pair in after if pair not in before),
    ]
