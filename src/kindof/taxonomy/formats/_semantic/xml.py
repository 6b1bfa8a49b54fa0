"""An XML tree whose elements know where they stand in the text, so that they can be edited in place.

Nothing outside the file is ever read: expat fetches no DTD, and external entities are refused.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NoReturn
from xml.parsers import expat

from kindof.errors import KindofError
from kindof.taxonomy.formats._semantic.splice import Patch, Source

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'
STEP = "  "
MAX_DEPTH = 1000
MAX_ENTITIES = 1000
MAX_GROWTH = 10
"""Entities may expand to this many times the size of the file, or of a megabyte if it is smaller."""

_ENCODING = re.compile(rb"""<\?xml[^>]*?encoding\s*=\s*["']([A-Za-z][\w.-]*)""")
_START_TAG = re.compile(rb"""<([^\s/>]+)(?:[^"'>]++|"[^"]*+"|'[^']*+')*+>""")
_COMMENT = re.compile(rb"[ \t]*<!--(?:[^-\r\n]|-[^-\r\n])*+-->")
_REFERENCE = re.compile(r"&([^\s&;#]++);")
_UNDECLARED = "the entity &{}; is not declared in this file"
_PREDEFINED = dict.fromkeys(("amp", "lt", "gt", "quot", "apos"), 1)
_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
    | {
        code: " " for code in (*range(32), 0xFFFE, 0xFFFF) if chr(code) not in "\t\n\r"
    }  # XML cannot hold these.
)


@dataclass(slots=True, eq=False, repr=False)
class Element:
    """Names of elements and attributes are their namespace and their local name, joined."""

    name: str
    attributes: dict[str, str]
    parent: "Element | None"
    line: int
    start: int
    close: int = 0
    """Where the end tag starts, if there is one."""
    text: str = ""
    children: list["Element"] = field(default_factory=list)

    def all(self, *names: str) -> list["Element"]:
        return [child for child in self.children if child.name in names]

    def descendants(self) -> list["Element"]:
        found = list(self.children)
        for element in found:
            found += element.children
        return found


class Tree:
    """A parsed file. `prefixes` has the namespaces that each element declares, by prefix."""

    def __init__(self, data: bytes, path: Path) -> None:
        declared = _ENCODING.match(data)
        encoding = declared[1].decode() if declared else "utf-8"
        self.source = Source(data, path, "utf-8" if encoding.lower() == "utf-16" else encoding)
        builder = _Builder(self.source)
        self.root, self.prefixes = builder.build(), builder.prefixes
        # Where a DTD is named but not read, expat silently drops unknown entities from attributes.
        if builder.uses.keys() - builder.sizes.keys():
            for element in self.root.descendants():
                for name in _REFERENCE.findall(self.start_tag(element)[0].decode()):
                    if name not in builder.sizes:
                        raise self.error(element, _UNDECLARED.format(name))

    def saved(self, patch: Patch) -> bytes:
        """The patched file, with references for the characters that its encoding lacks."""
        encoding = self.source.encoding
        text = patch.text().decode().encode(encoding, "xmlcharrefreplace").decode(encoding)
        return self.source.saved(text.encode())

    def error(self, element: Element, message: str) -> KindofError:
        return KindofError.at(self.source.path, element.line, message)

    def start_tag(self, element: Element) -> re.Match[bytes]:
        """Its group is the name as written."""
        tag = _START_TAG.match(self.source.text, element.start)
        assert tag
        return tag

    def end(self, element: Element) -> int:
        tag = self.start_tag(element)
        return tag.end() if tag[0].endswith(b"/>") else self.source.text.index(b">", element.close) + 1

    def end_of_remark(self, element: Element) -> int:
        """The end of the comment that follows the element on its line, or else of the element."""
        end = self.end(element)
        comment = _COMMENT.match(self.source.text, end)
        return comment.end() if comment else end

    @cached_property
    def step(self) -> str:
        """One level of the file's indentation."""
        indents = (self.source.indent(child.start) for child in self.root.children)
        return next(filter(None, indents), STEP)

    def insert_after(self, patch: Patch, sibling: Element, lines: list[str]) -> None:
        patch.insert_lines(self.end_of_remark(sibling), lines, self.source.indent(sibling.start) or "")

    def insert_first(self, patch: Patch, parent: Element, lines: list[str]) -> None:
        tag, indent = self.start_tag(parent), self.source.indent(parent.start) or ""
        if tag[0].endswith(b"/>"):
            inside = "".join(f"{indent}{self.step}{line}\n" for line in lines)
            patch.replace(tag.end() - 2, tag.end(), f">\n{inside}{indent}</{tag[1].decode()}>")
        else:
            patch.insert_lines(tag.end(), lines, indent + self.step)

    def insert(self, patch: Patch, parent: Element, siblings: list[Element], lines: list[str]) -> None:
        """Put lines in `parent`, after the last of `siblings` or else at its start."""
        if siblings:
            self.insert_after(patch, siblings[-1], lines)
        else:
            self.insert_first(patch, parent, lines)


def nested(name: str, attributes: dict[str, str], lines: list[str], step: str = STEP) -> list[str]:
    """The lines of an element around other lines."""
    if not lines:
        return [leaf(name, attributes)]
    return [f"<{name}{spelled(attributes)}>", *(step + line for line in lines), f"</{name}>"]


def spelled(attributes: dict[str, str]) -> str:
    return "".join(f' {name}="{value.translate(_ESCAPES)}"' for name, value in attributes.items())


def leaf(name: str, attributes: dict[str, str], text: str = "") -> str:
    return f"<{name}{spelled(attributes)}" + (f">{text.translate(_ESCAPES)}</{name}>" if text else "/>")


def comment(text: str) -> str:
    return f"<!-- {re.sub('-{2,}', '-', ' '.join(text.split())).translate(_ESCAPES)} -->"


class _Builder:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.prefixes: dict[Element, dict[str, str]] = {}
        self.declared: dict[str, str] = {}
        self.open: list[Element] = []
        self.pieces: list[str] = []
        self.starts: list[int] = []
        self.sizes = dict(_PREDEFINED)
        self.allowance = MAX_GROWTH * max(len(source.text), 2**20)
        self.parser = parser = expat.ParserCreate("utf-8", namespace_separator="")
        parser.buffer_text = parser.specified_attributes = True
        parser.StartElementHandler, parser.EndElementHandler = self.start, self.end
        parser.CharacterDataHandler = self.pieces.append
        parser.StartNamespaceDeclHandler = lambda prefix, iri: self.declared.update({prefix or "": iri or ""})
        parser.EntityDeclHandler = self.entity
        parser.SkippedEntityHandler = lambda name, _: self.refuse(_UNDECLARED.format(name))

    def build(self) -> Element:
        try:
            self.parser.Parse(self.source.text, True)
        except expat.ExpatError as error:
            self.refuse(f"not well-formed XML: {expat.ErrorString(error.code)}")
        return self.last

    def refuse(self, message: str) -> NoReturn:
        raise KindofError.at(self.source.path, self.parser.CurrentLineNumber, message) from None

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if len(self.open) == MAX_DEPTH:
            self.refuse(f"elements are nested more than {MAX_DEPTH} deep")
        parent = self.open[-1] if self.open else None
        element = Element(
            name, attributes, parent, self.parser.CurrentLineNumber, self.parser.CurrentByteIndex
        )
        if parent:
            parent.children.append(element)
        if self.declared:
            self.prefixes[element], self.declared = self.declared, {}
        self.open.append(element)
        self.starts.append(len(self.pieces))

    def end(self, _: str) -> None:
        """An element's text takes in that of its childless children, as `a <b>soft</b> cheese` needs."""
        self.last = element = self.open.pop()
        element.close = self.parser.CurrentByteIndex
        first = self.starts.pop()
        element.text = "".join(self.pieces[first:])
        del self.pieces[first:]
        if not element.children:
            self.pieces.append(element.text)

    @cached_property
    def uses(self) -> Counter[str]:
        return Counter(_REFERENCE.findall(self.source.text.decode()))

    def entity(self, name: str, is_parameter: bool, value: str | None, *_: str | None) -> None:
        """Allow abbreviations of plain text, and weigh each before the parser can expand it."""
        if name in _PREDEFINED:
            return
        if value is None or is_parameter or "<" in value:
            self.refuse(
                f"the entity {name!r} is not plain text given in this file; kindof reads no other kind"
            )
        inner = _REFERENCE.findall(value)
        if missing := [other for other in inner if other not in self.sizes]:
            self.refuse(f"the entity {name!r} uses {missing[0]!r} before it is declared")
        self.sizes[name] = len(value) + sum(self.sizes[other] for other in inner)
        self.allowance -= self.sizes[name] * max(self.uses[name], 1)
        if len(self.sizes) > MAX_ENTITIES + len(_PREDEFINED):
            self.refuse(f"declares more than {MAX_ENTITIES} entities")
        if self.allowance < 0:
            self.refuse(f"the entity {name!r} would expand the file more than {MAX_GROWTH} times")
