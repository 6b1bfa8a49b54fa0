import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

import kindof
from kindof import cli
from kindof.review import Decision, Journal, Term

PANTRY = Path(__file__).parents[1] / "examples" / "pantry"
ALONE = "--index index --no-starter"


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    out = tmp_path_factory.mktemp("cli") / "index"
    kindof.index(PANTRY / "corpus.txt", dictionaries=PANTRY / "dictionary.tsv", out=out)
    return out


@pytest.fixture
def run(index, tmp_path, monkeypatch, capsys):
    """Runs a command line in a copy of the pantry. Gives its output, messages, and status or error."""
    shutil.copytree(PANTRY, tmp_path, dirs_exist_ok=True)
    shutil.copytree(index, tmp_path / "index")
    monkeypatch.chdir(tmp_path)
    refusal = Decision("reject", Term("brie", "brie"), Term("cheese", "cheese"), "en")
    Journal(tmp_path / "decisions.jsonl").append([refusal])

    def run(line):
        monkeypatch.setattr(sys, "argv", ["kindof", *shlex.split(line)])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return *capsys.readouterr(), ended.value.code

    return run


def table(name):
    header, *rows = (line.split("\t") for line in Path(name).read_text("utf-8").splitlines())
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-c", "from kindof.cli import main; main()", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported and imported.isdisjoint({"numpy", "scipy", "numba", "rich", "starlette"})
    assert all(name in done.stdout for name in cli.COMMANDS)


@pytest.mark.parametrize("name", cli.COMMANDS)
def test_each_command_s_help_has_examples_that_parse(name, capsys):
    cli.kindof.main([name, "--help"], "kindof", standalone_mode=False)
    lines = map(str.strip, capsys.readouterr().out.splitlines())
    examples = [shlex.split(line)[2:] for line in lines if f"{line} ".startswith(f"kindof {name} ")]
    assert examples
    for words in examples:
        command = cli.kindof.get_command(None, name)
        if isinstance(command, click.Group):
            command = command.commands[words.pop(0)]
        command.make_context(name, words)


def test_prune_shows_the_doubtful_links_worst_first(run):
    out, err, status = run(f"prune taxonomy.tsv {ALONE}")
    scores = [float(line.split()[1]) for line in out.splitlines()]
    assert status == 0 and scores == sorted(scores) and "31 links: " in err
    assert "pizza > cheese" in out and "better: dish" in out and "brie > cheese" not in out


def test_prune_writes_its_files_and_names_the_orphans(run):
    options = "--decisions decisions.jsonl --set high=2 --without head,morfeo"
    out, err, status = run(f"prune taxonomy.tsv {ALONE} {options} --report report.tsv --out out.tsv")
    assert (out, status) == ("", 0) and "Left with no parent: brie" in err
    assert len(table("report.tsv")) == 31 and {"hyponym": "brie", "hypernym": ""} in table("out.tsv")


def test_place_shows_chains_and_why(run):
    Path("kinds.txt").write_text("utensil\ncheese\n")
    out, err, status = run(
        f"place tomme whisk qzxv --taxonomy taxonomy.tsv --candidates kinds.txt --why {ALONE}"
    )
    assert status == 0 and "tomme > cheese > food\n" in out and "qzxv: not placed" in out
    assert "whisk > utensil* > " in out and "* not in taxonomy.tsv" in err
    assert "genus" in out and "Tomme is a mountain cheese" in out


def test_place_writes_its_files_and_lists_what_is_new(run):
    files = "--terms new-terms.txt --taxonomy taxonomy.tsv --report report.tsv --out out.tsv"
    out, err, status = run(f"place brie {files} --top 2 --ancestors {ALONE}")
    assert (out, status) == ("", 0) and "New in out.tsv: skarnock, focaccia" in err and "7 terms: " in err
    rows = table("report.tsv")
    assert [row["term"] for row in rows if row["rank"] == "1"] == [
        "brie",
        *kindof.read_terms("new-terms.txt"),
    ]
    assert {row["rank"] for row in rows} == {"1", "2"}
    assert Path("out.tsv").read_text().startswith(Path("taxonomy.tsv").read_text())


def test_a_term_cannot_steer_the_terminal(run):
    for line in "place '\x1b]0;title\a'", "explain '\x1b]0;title\a' cheese":
        out, _, status = run(f"{line} --taxonomy taxonomy.tsv {ALONE}")
        assert status == 0 and "title" in out and "\x1b" not in out and "\a" not in out


def test_a_term_that_the_output_s_encoding_lacks_is_escaped(tmp_path):
    (path := tmp_path / "loop.tsv").write_text("β\tβ\n", "utf-8")
    command = [sys.executable, "-c", "from kindof.cli import main; main()", "check", path]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert done.returncode == 0 and rb"'\u03b2' is its own parent" in done.stdout


def test_an_empty_list_is_named(run):
    Path("empty.txt").touch()
    out, err, status = run(f"place --terms empty.txt {ALONE}")
    assert (out, status) == ("", 0) and "empty.txt: holds no terms" in err


def test_explain_quotes_its_sources(run):
    out, _, status = run(f"explain brie cheese --taxonomy taxonomy.tsv {ALONE}")
    assert status == 0 and out.startswith("brie > cheese: keep") and "corpus.txt" in out


def test_build_writes_a_taxonomy_and_names_the_unplaced(run):
    Path("list.txt").write_text("brie\ncheese\nqzxv\n")
    _, err, status = run(f"build --terms list.txt --root food --out out.ttl --report report.tsv {ALONE}")
    assert status == 0 and "Unplaced: qzxv" in err
    assert len(kindof.read_taxonomy("out.ttl").taxonomy.links) == len(table("report.tsv")) - 1


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("prune taxonomy.tsv --out taxonomy.tsv", "already an input"),
        ("prune taxonomy.tsv --report index/../taxonomy.tsv", "already an input"),
        ("prune taxonomy.tsv --report same.tsv --out same.tsv", "already an input or output"),
        ("prune taxonomy.tsv --decisions decisions.jsonl --report decisions.jsonl", "already an input"),
        ("prune taxonomy.tsv --report index/index.json", "already an input"),
        ("place brie --vectors dictionary.tsv --report dictionary.tsv", "already an input"),
        ("place --terms dictionary.tsv --report dictionary.tsv", "already an input"),
        ("place brie --candidates dictionary.tsv --out dictionary.tsv", "already an input"),
        ("build --terms dictionary.tsv --out dictionary.tsv", "already an input"),
        ("prune taxonomy.tsv --report report.doc", "report.doc: cannot tell the format"),
        ("prune taxonomy.tsv --report report.tsv --out absent/out.tsv", "folder does not exist"),
        ("prune absent.tsv", "absent.tsv"),
        ("prune taxonomy.tsv --decisions absent.jsonl", "absent.jsonl"),
        ("place --terms absent.txt", "absent.txt"),
        ("place brie --candidates absent.txt", "absent.txt"),
        ("place brie --lang es", "this index is in 'en', not 'es'"),
        ("explain brie cheese --without gnus", "no voter 'gnus'"),
        ("build --out out.tsv --set kep=1", "no parameter 'kep'"),
    ],
)
def test_a_refusal_is_one_line_and_touches_no_file(run, line, message):
    def files():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    before = files()
    out, _, error = run(f"{line} {ALONE}")
    assert error.startswith("kindof: ") and message in error and os.linesep not in error
    assert out == "" and files() == before


@pytest.mark.parametrize("line", ["place", "place brie --top 0", "place brie --set keep", "build", "trim"])
def test_wrong_usage_is_explained(run, line):
    _, err, status = run(line)
    assert status == 2 and "Usage: " in err
