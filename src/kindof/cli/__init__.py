"""The `kindof` command. Each subcommand is a module that calls the Python API."""

import atexit
import ctypes
import gc
import io
import os
import sys
from importlib import import_module

import click

from kindof.errors import KindofError

_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENAS = -1, -3, -8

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


def _tune() -> None:
    """Settings of the whole process, which a library should not touch."""
    # On AMD's Zen 4, NumPy sorts three times as slowly with AVX-512 as without. It reads this on import.
    os.environ.setdefault("NPY_DISABLE_CPU_FEATURES", "X86_V4 AVX512_ICL AVX512_SPR")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # We share out the work, and idle threads spin.
    # Jobs make millions of objects but few cycles, and none is worth freeing at the end.
    gc.set_threshold(200_000, 50)
    atexit.register(gc.freeze)
    # By default glibc gives each large array back to the system, and pays again for the next one's pages.
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        for option, value in (_TRIM_THRESHOLD, 1 << 30), (_MMAP_THRESHOLD, 128 << 20), (_ARENAS, 1):
            mallopt(option, value)


def main() -> None:
    _tune()
    if isinstance(sys.stdout, io.TextIOWrapper):  # On Windows, redirected output is not Unicode.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        kindof()
    except KindofError as error:
        sys.exit(f"kindof: {error}")
    except OSError as error:
        sys.exit(f"kindof: {error.filename or 'error'}: {error.strerror or error}")
