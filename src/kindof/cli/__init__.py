"""The `kindof` command. Each subcommand is a module that calls the Python API."""

import gc
import sys
from importlib import import_module

import click

from kindof.errors import KindofError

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


def main() -> None:
    gc.set_threshold(200_000, 50)  # Jobs make millions of small objects and few cycles.
    try:
        kindof()
    except KindofError as error:
        sys.exit(f"kindof: {error}")
    except OSError as error:
        sys.exit(f"kindof: {error.filename or 'error'}: {error.strerror or error}")
