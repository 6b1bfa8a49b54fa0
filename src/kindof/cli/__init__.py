"""The `kindof` command. Each subcommand is a module that calls the Python API."""

import ctypes
import gc
import io
import sys
from importlib import import_module

import click

from kindof.errors import KindofError

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3

COMMANDS = (
    "place",
    "prune",
    "explain",
    "index",
    "vectors",
    "build",
    "serve",
    "review",
    "check",
    "apply",
    "export",
    "evaluate",
    "info",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"kindof.cli.{cmd_name}").command if cmd_name in COMMANDS else None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="kindof")
def kindof() -> None:
    """Check and grow is-a taxonomies of nouns from text.

    \b
    Examples:
      kindof place brie "electric guitar"
      kindof prune mine.tsv --report verdicts.tsv
    """


def _tune_memory() -> None:
    """Jobs make millions of objects but few cycles, and large arrays that they soon drop.

    By default glibc gives each such array back to the system, and pays again for the next one's pages.
    """
    gc.set_threshold(200_000, 50)
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_TRIM_THRESHOLD, 128 << 20)
        mallopt(_MMAP_THRESHOLD, 32 << 20)


def main() -> None:
    _tune_memory()
    if isinstance(sys.stdout, io.TextIOWrapper):  # On Windows, redirected output is not Unicode.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        kindof()
    except KindofError as error:
        sys.exit(f"kindof: {error}")
    except OSError as error:
        sys.exit(f"kindof: {error.filename or 'error'}: {error.strerror or error}")
