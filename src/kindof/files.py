"""Writing files so that a crash never leaves half of one."""

import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from kindof.errors import KindofError

StrPath = str | os.PathLike[str]


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Yield a hidden path beside `path`, with the same extension; it becomes `path` on success."""
    target = Path(path)
    draft = target.with_name(f".draft-{secrets.token_hex(4)}-{target.name}")
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    except OSError as error:
        raise KindofError.at(target, None, f"cannot write: {error.strerror or error}") from error
    finally:
        draft.unlink(missing_ok=True)


def refuse_overwrite(outputs: Iterable[StrPath | None], inputs: Iterable[StrPath | None]) -> None:
    """Stop before any work if an output is also an input or another output, under any name."""
    taken = [Path(path) for path in inputs if path]
    for output in (Path(path) for path in outputs if path):
        if any(_same(output, other) for other in taken):
            raise KindofError.at(output, None, "is already an input or output of this job; use another name")
        taken.append(output)


def _same(one: Path, other: Path) -> bool:
    return one.samefile(other) if one.exists() and other.exists() else one.resolve() == other.resolve()
