"""What prune, place and review do to a taxonomy. A format applies these to the user's original text."""

from dataclasses import dataclass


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
