"""Wikitext to paragraphs of prose, in linear time whatever is left unclosed."""

import html
import re
from collections.abc import Iterator

from kindof.corpus.readers.wiki.conventions import Conventions

_MAX_DEPTH = 40
_BOLD = "'''"
_CLOSER = {"{{": "}}", "[[": "]]", "{|": "|}"}

_HIDDEN = re.compile(
    r"<(?:!--|(ref|references|math|chem|ce|gallery|table|timeline|score|imagemap|source|syntaxhighlight"
    r"|pre|hiero|graph|mapframe|includeonly|templatedata)\b[^<>]*>)",
    re.IGNORECASE,
)
_NOWIKI = re.compile(r"<nowiki>([^<]*)</nowiki>")
_PLAIN_LINK = re.compile(r"\[\[(?:[^\[\]{}|:\n]*+\||(?![^\[\]|]*+\||[^\[\]:]*+:))([^\[\]{}|\n]*+)\]\]")
_BRACKET = re.compile(r"(\{\{|\}\}|\[\[|\]\]|\{\||\n *+\|\}(?!\}))")
_SLOT = re.compile(r"\$([1-9$*])")
_INTERWIKI = re.compile(r"[a-z]{2,3}(?:-[a-z]+)*|simple")
_EXTERNAL_LINK = re.compile(r"\[(?:https?:|ftp:)?//[^\s\[\]]*+ ?([^\[\]\n]*+)\]")
_BREAK = re.compile(r"<br\b[^<>]*>", re.IGNORECASE)
_STYLE = re.compile(r"''+|</?[a-zA-Z][^<>\n]*>|__[A-Z]+__")
_EMPTIED = re.compile(r" \([ ,;:]*+\)")
_LEFT_OVER = re.compile(r"\((?:[ ]*+[,;:])++ *+")
_ENTITY = re.compile(r"&#?\w{1,8};")


def paragraphs(title: str, wikitext: str, conventions: Conventions) -> list[str]:
    """Nothing for a disambiguation page."""
    text = _NOWIKI.sub(lambda match: _escape(match[1]), "".join(_visible(wikitext)))
    text = "".join(_PLAIN_LINK.split(text.replace("{{PAGENAME}}", title)))
    names: set[str] = set()
    text = _expand("\n" + text, conventions, names)
    if any(map(conventions.disambiguation_templates.fullmatch, names)):
        return []
    text = _STYLE.sub("", _BREAK.sub(" ", "".join(_EXTERNAL_LINK.split(text))))
    text = _LEFT_OVER.sub("(", _EMPTIED.sub("", text))
    return [_ENTITY.sub(lambda match: html.unescape(match[0]), line) for line in _prose(text, conventions)]


def _escape(text: str) -> str:
    return re.sub(r"[\[\]{}|']", lambda match: f"&#{ord(match[0])};", text)


def _visible(text: str) -> Iterator[str]:
    """The stretches outside comments, references, formulas and the like."""
    position, unclosed = 0, set()
    while opening := _HIDDEN.search(text, position):
        yield text[position : opening.start()]
        position = opening.end()
        name = (opening[1] or "").lower()
        if opening[0].endswith("/>") or name in unclosed:
            continue
        if closing := re.compile(rf"(?i)</{name}\s*>" if name else r"-->|\Z").search(text, position):
            position = closing.end()
        else:
            unclosed.add(name)
    yield text[position:]


def _expand(text: str, conventions: Conventions, names: set[str]) -> str:
    """Replace templates, links and tables, innermost first; the templates met are added to `names`."""
    first, *rest = _BRACKET.split(text)
    closers: list[str] = []
    levels = [[first]]
    for bracket, following in zip(rest[::2], rest[1::2], strict=True):
        before = levels[-1][-1]
        if bracket in _CLOSER:
            is_table = before.rstrip(" :").endswith("\n")
            if len(closers) < _MAX_DEPTH and (bracket != "{|" or is_table):
                closers.append(_CLOSER[bracket])
                levels.append([])
        elif (closer := bracket[-2:]) in (closers[-1:] if bracket == "]]" else closers):
            while closers.pop() != closer:
                levels.pop()
            content = "".join(levels.pop())
            if closer == "]]":
                levels[-1].append(_link(content, conventions))
            elif closer == "}}":
                name, arguments = _call(content)
                names.add(name)
                levels[-1].append(_template(name, arguments, conventions, levels[-1][-1], following))
        levels[-1].append(following)
    return "".join(part for level in levels for part in level)


def _link(content: str, conventions: Conventions) -> str:
    target, _, label = content.partition("|")
    prefix, colon, _ = target.partition(":")
    if colon and (
        prefix.strip().lower() in conventions.namespaces or (not label and _INTERWIKI.fullmatch(prefix))
    ):
        return ""
    return label or target.lstrip(":")


def _call(content: str) -> tuple[str, str]:
    """A template's name and the text of its arguments; a colon ends a parser function's name."""
    name = content.partition("|")[0].partition(":")[0]
    return name.strip().lower().replace("_", " "), content[len(name) + 1 :]


def _template(name: str, arguments: str, conventions: Conventions, before: str, after: str) -> str:
    """An unknown template shows only if it holds the headword, which is set in bold."""
    shape = "$1" if name.startswith("lang-") else conventions.templates.get(name)
    opens_bold = before.endswith(_BOLD) and after.startswith("''")
    if not (shape or opens_bold or (_BOLD in arguments and after.partition("\n")[0].strip())):
        return ""
    values = [value.strip() for value in arguments.split("|") if "=" not in value]
    if not shape:
        return next((value for value in values if _BOLD in value), "".join(values[-1:]) if opens_bold else "")
    slots = {str(number): value for number, value in enumerate(values[:9], 1)}
    slots |= {"$": "".join(values[-1:]), "*": " ".join(values)}
    return _SLOT.sub(lambda slot: slots.get(slot[1], ""), shape)


def _prose(text: str, conventions: Conventions) -> Iterator[str]:
    """Paragraphs, and list items that are sentences, outside the appendices."""
    lines: list[str] = []
    in_appendix = False
    for line in [*text.split("\n"), ""]:
        line = line.strip()
        if line and line[0] not in "=*#:;|!" and not line.startswith("----"):
            lines.append(line)
            continue
        if lines and not in_appendix:
            yield " ".join(lines)
        lines.clear()
        if line.startswith("==") and not line.startswith("==="):
            in_appendix = bool(conventions.appendices.fullmatch(line.strip("= ")))
        elif line.endswith(".") and line[0] in "*#:" and not in_appendix:
            yield line.lstrip("*#:; ")
