"""A long job that runs once, while pages are being served."""

from collections.abc import Callable
from threading import Lock, Thread

from kindof.errors import KindofError


class Background:
    def __init__(self, job: Callable[[], None]) -> None:
        self.failure: str | None = None
        self._job, self._lock = job, Lock()
        self._thread = Thread(target=self._run, daemon=True)

    @property
    def working(self) -> bool:
        return self._thread.is_alive()

    def start(self) -> None:
        """Does nothing the second time."""
        with self._lock:
            if self._thread.ident is None:
                self._thread.start()

    def finish(self) -> None:
        self.start()
        self._thread.join()
        if self.failure:
            raise KindofError(self.failure)

    def _run(self) -> None:
        try:
            self._job()
        except KindofError as error:
            self.failure = str(error)
        except Exception as error:
            self.failure = f"the check failed: {error!r}"
            raise
