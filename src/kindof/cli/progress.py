"""A progress bar for long commands."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from kindof.progress import Progress, silent


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """One line on standard error that shows the current stage, and only on a terminal."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import progress as rich
    from rich.console import Console

    columns = rich.TextColumn("{task.description}", markup=False), rich.BarColumn(), rich.TaskProgressColumn()
    with rich.Progress(
        *columns,
        rich.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:

        def show(stage: str, done: int, total: int | None, /) -> None:
            if bar.tasks and bar.tasks[0].description != stage:
                bar.remove_task(bar.task_ids[0])
            task = bar.task_ids[0] if bar.tasks else bar.add_task(stage, total=total)
            bar.update(task, completed=done, total=total)

        yield show
