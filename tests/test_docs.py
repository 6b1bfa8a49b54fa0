"""The manual's examples run, its command lines parse, and its links lead somewhere.

A page's examples run in order, in a folder that holds a copy of examples/. A command that reads a file which
is not there stands for the reader's own, and is only parsed. Shown output is not compared.
"""

import re
import shlex
import shutil
from pathlib import Path
from urllib.parse import unquote, urlsplit

import click
import pytest
from markdown_it import MarkdownIt

from kindof.cli import kindof

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMAND = re.compile(r"(?:^|[|&] )(?:\$ )?(?:\S*bin/)?kindof (.+)")
OUTPUTS = {"out", "report", "plot", "errors"}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def tokens(page, *kinds):
    blocks = MarkdownIt().enable("table").parse(page.read_text("utf-8"))
    return [token for block in blocks for token in (block, *(block.children or ())) if token.type in kinds]


def command_lines(text):
    """The words after each `kindof`, up to a comment, a pipe or a redirection."""
    for line in text.replace("\\\n", " ").splitlines():
        if found := COMMAND.search(line.strip()):
            words = shlex.split(found[1], comments=True)
            yield words[: next((at for at, word in enumerate(words) if word in ("|", ">", "&&")), None)]


def shell_lines(block):
    """Where a block shows prompts, its other lines are output."""
    prompted = re.findall(r"^\$ (?:.*\\\n)*.*", block.content, re.MULTILINE)
    return command_lines("\n".join(prompted) or block.content) if block.info != "python" else ()


def resolved(words):
    """The command that the first words name, and the other words."""
    command = kindof
    while isinstance(command, click.Group) and words and not words[0].startswith("-"):
        command = command.get_command(click.Context(command), words[0])
        assert command, f"there is no command {words[0]!r}"
        words = words[1:]
    return command, words


def is_self_contained(words):
    """Whether a command line, which must parse, ends by itself soon and needs only the files at hand."""
    command, rest = resolved(words)
    if {"--help", "-h", "--version"} & set(rest):
        return True
    given = command.make_context(command.name, rest).params
    paths = [
        given[p.name] for p in command.params if isinstance(p.type, click.Path) and p.name not in OUTPUTS
    ]
    inputs = [path for value in paths if value for path in ([value] if isinstance(value, str) else value)]
    missing = [path for path in inputs if not Path(path).exists()]
    assert not [path for path in missing if path.startswith("examples/")]
    lengthy = words[0] == "serve" or (words[0] == "build" and not given["terms"] and not given["limit"])
    return not (missing or lengthy or given.get("encoder") or given.get("cluster"))


@each_page
def test_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in tokens(page, "fence", "code_block"):
        if block.info == "python":
            exec(compile("\n" * (block.map[0] + 1) + block.content, page, "exec"), names)
        for words in shell_lines(block):
            print("$ kindof", shlex.join(words))
            if is_self_contained(words):
                assert not kindof.main(words, standalone_mode=False)


@each_page
def test_commands_named_in_the_text_have_their_options(page):
    for code in tokens(page, "code_inline"):
        for words in command_lines(code.content):
            command, rest = resolved(words)
            known = {"--help", *(name for p in command.params for name in (*p.opts, *p.secondary_opts))}
            assert {word for word in rest if word.startswith("--")} <= known, code.content


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_relative_links_resolve(page):
    for token in tokens(page, "link_open", "image"):
        link = urlsplit(token.attrGet("href") or token.attrGet("src"))
        if not link.scheme:
            target = page.parent / unquote(link.path) if link.path else page
            assert target.exists(), link.path
            assert not link.fragment or unquote(link.fragment) in anchors(target), link.geturl()
