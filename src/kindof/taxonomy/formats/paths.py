"""Path lists, as product catalogues have them: `Food > Cheese > Brie`, or `429 - Food > Cheese > Brie`.

A node's id is its number, or else its path. Only a number can show that two lines are the same node.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from kindof.errors import KindofError
from kindof.tables.text import clean, decode, fold
from kindof.taxonomy.edits import Add, Create, Drop, Edit
from kindof.taxonomy.formats.chains import MAX_DEPTH, chains, check_depth
from kindof.taxonomy.formats.numbering import numbers_after
from kindof.taxonomy.graph import Link, Node, Taxonomy, Text

_NUMBER = re.compile(r"\s*(\d+)\s+[-–—]\s+")
_SPACED = re.compile(r"\s>(?:\s|$)|>(?![\d=])")  # Where the file writes ` > `, `TVs >50"` is one label.
_COMMENT = re.compile(r"\s*#(?!\d)")


@dataclass(eq=False)
class _Place:
    """A node under one parent."""

    label: str
    parent: "_Place | None"
    first_line: int = 0
    id: str = ""
    lines: list[int] = field(default_factory=list)
    """The lines, counted from 0, that end here. A place may be no more than a step of longer paths."""


class _Outline:
    def __init__(self, data: bytes, path: Path) -> None:
        self.path, self.source = path, decode(data, path)
        entries = {
            number: line
            for number, line in enumerate(self.source.bare_lines())
            if line.strip(" \t>") and not _COMMENT.match(line)
        }
        numbers = {number: found for number, line in entries.items() if (found := _NUMBER.match(line))}
        self.numbered = 2 * len(numbers) > len(entries)
        self.joint = " > " if " > " in self.source.text or ">" not in self.source.text else ">"
        self.places: list[_Place] = []
        self._index: dict[tuple[_Place | None, str], _Place] = {}
        for number, line in entries.items():
            if self.numbered and number in numbers:
                self._enter(number, line[numbers[number].end() :], numbers[number][1])
            elif ">" in line or not self.numbered:  # Otherwise a title.
                self._enter(number, line, "")
        for place in self.places:
            place.id = place.id or self.path_id(place)

    def _enter(self, number: int, text: str, key: str) -> None:
        steps = text.split(">") if self.joint == ">" else _SPACED.split(text)
        labels = [step.strip() for step in steps if clean(step)]
        check_depth(len(labels), self.path, number + 1)
        place = None
        for depth, label in enumerate(labels, 1):
            known = self._index.get((place, fold(label)))
            if known is None or (depth == len(labels) and key and known.id not in ("", key)):
                known = self._index[place, fold(label)] = _Place(label, place, number + 1)
                self.places.append(known)
            place = known
        if place:
            place.id = key or place.id
            place.lines.append(number)

    def labels(self, place: _Place | None) -> list[str]:
        labels = []
        while place:
            labels.append(place.label)
            place = place.parent
            if len(labels) > MAX_DEPTH:
                problem = f"paths cannot state a cycle, nor over {MAX_DEPTH} levels; write another format"
                raise KindofError.at(self.path, None, problem)
        return labels[::-1]

    def path_id(self, place: _Place) -> str:
        key = fold(" > ".join(self.labels(place)))
        return f"> {key}" if key.isdecimal() else key  # A root named 2024 is not node number 2024.


def read(data: bytes, path: Path) -> Taxonomy:
    places = _Outline(data, path).places
    if not places:
        raise KindofError.at(path, None, "is empty")
    labels: dict[str, dict[Text, None]] = defaultdict(dict)
    for place in places:
        labels[place.id][Text(clean(place.label))] = None
    return Taxonomy(
        {key: Node(key, tuple(texts)) for key, texts in labels.items()},
        [Link(place.id, place.parent.id, line=place.first_line) for place in places if place.parent],
    )


def adapt(taxonomy: Taxonomy, edits: Sequence[Edit]) -> list[Edit]:
    """A node that has no number cannot have two parents: under the second it is a namesake."""
    dropped = {edit.child for edit in edits if isinstance(edit, Drop)}
    labels = {key: node.name("") for key, node in taxonomy.nodes.items() if not key.isdecimal()}
    if len(labels) == len(taxonomy.nodes):
        labels |= {edit.id: edit.label for edit in edits if isinstance(edit, Create)}
    placed = taxonomy.parents.keys() - dropped
    adapted: list[Edit] = []
    for edit in edits:
        if isinstance(edit, Add) and edit.child in labels:
            if edit.child in placed:
                namesake = f"{edit.child}\n{edit.parent}"
                adapted += [Create(namesake, labels[edit.child], ""), Add(namesake, edit.parent)]
                continue
            placed.add(edit.child)
        adapted.append(edit)
    return adapted


def edit(data: bytes, path: Path, edits: Sequence[Edit]) -> tuple[bytes, dict[str, str]]:
    """Moving a node rewrites the paths of its descendants, so ids that are paths change too."""
    outline = _Outline(data, path)
    before = {place: outline.labels(place) for place in outline.places}
    gone = _rearrange(outline, edits)
    places = [place for place in outline.places if place not in gone]
    parents = {place.parent for place in places}
    numbers = numbers_after(place.id for place in before)
    ids = {place.id: place.id for place in before if place.id.isdecimal()}
    replaced: dict[int, list[str]] = {number: [] for place in gone for number in place.lines}
    appended, owners = [], dict[str, str]()
    for place in places:
        labels = outline.labels(place)
        fresh = place not in before or not (place.lines or place in parents)
        if place.id not in ids:
            ids[place.id] = next(numbers) if fresh and outline.numbered else outline.path_id(place)
        key = ids[place.id]
        if place in before and owners.setdefault(key, place.id) != place.id:
            raise KindofError.at(path, place.first_line, f"two nodes would be {key!r}; write another format")
        line = (f"{key} - " if outline.numbered and key.isdecimal() else "") + outline.joint.join(labels)
        line = f"> {line}" if _COMMENT.match(line) else line
        if fresh:
            appended.append(line)
        elif labels != before[place]:
            replaced.update((number, [line]) for number in place.lines)
    return outline.source.spliced(replaced, appended), ids


def _rearrange(outline: _Outline, edits: Sequence[Edit]) -> set[_Place]:
    """Give places their new parents, and return those that are no longer needed."""
    dropped = {(edit.child, edit.parent) for edit in edits if isinstance(edit, Drop)}
    outline.places += [_Place(_label(e.label), None, id=e.id) for e in edits if isinstance(e, Create)]
    home: dict[str, _Place] = {}  # Where a node's children go.
    loose: dict[str, list[_Place]] = defaultdict(list)
    for place in outline.places:
        if place.parent and (place.id, place.parent.id) not in dropped:
            home.setdefault(place.id, place)
        else:
            place.parent = None
            loose[place.id].insert(0, place)
    for key, places in loose.items():
        home.setdefault(key, places[-1])
    for child, parent in ((edit.child, edit.parent) for edit in edits if isinstance(edit, Add)):
        if loose[child]:
            loose[child].pop().parent = home[parent]
        else:
            outline.places.append(_Place(home[child].label, home[parent], id=child))
    gone = {place for key, places in loose.items() for place in places if place is not home[key]}
    for place in outline.places:
        if place.parent and place.parent in gone:
            place.parent = home[place.parent.id]
    return gone


def _label(text: str) -> str:
    return clean(text).replace(">", "›")


def write(taxonomy: Taxonomy, path: Path, lang: str) -> bytes:
    """With numbers if the nodes have them, or if paths alone would merge or split nodes."""
    names = {key: _label(node.name(lang)) for key, node in taxonomy.nodes.items()}
    lines = [(chain[-1], " > ".join(map(names.__getitem__, chain))) for chain in chains(taxonomy, path)]
    own = all(map(str.isdecimal, names))
    distinct = len({fold(line) for _, line in lines}) == len(lines) == len(names)
    if distinct and not own and not any(_NUMBER.match(line) or _COMMENT.match(line) for _, line in lines):
        return "".join(f"{line}\n" for _, line in lines).encode()
    numbers = dict(zip(names, names if own else count(1), strict=False))
    return "".join(f"{numbers[key]} - {line}\n" for key, line in lines).encode()
