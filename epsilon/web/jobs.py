"""Long work, on a thread of its own so that pages keep answering."""

import logging
import threading
from collections.abc import Callable, Iterable
from pathlib import Path

from epsilon.api import KnowledgeBase
from epsilon.errors import EpsilonError
from epsilon.web.notices import Notice
from epsilon.web.recent import Recent

Work = Callable[[KnowledgeBase], Iterable[Notice]]
"""It tells of each step once that is stored, so that a later failure hides nothing."""
UNEXPECTED = "Something went wrong inside Epsilon. The terminal that started it has the details."


class _Stopped(BaseException):
    """Unwinds a job as Ctrl-C would, which leaves the knowledge base whole."""


class Job:
    def __init__(
        self,
        title: str,
        path: Path,
        work: Work,
        told: Recent[list[Notice]],
        finish: Callable[[], None],
    ) -> None:
        self.title = title
        self.notices: list[Notice] = []
        self.name = told.add(self.notices)
        self.step = ("Starting", 0, 0)
        """What is being done, the steps finished and the steps in all."""
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._do, args=(path, work, finish), daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        """Ask the work to end when it next reports its progress."""
        self._stopping.set()

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def _report(self, activity: str, done: int, total: int) -> None:
        if self._stopping.is_set():
            raise _Stopped
        self.step = activity, done, total

    def _do(self, path: Path, work: Work, finish: Callable[[], None]) -> None:
        try:
            with KnowledgeBase(path, self._report) as kb:
                for notice in work(kb):
                    self.notices.append(notice)
        except _Stopped:
            self.notices.append(Notice("Stopped. Every step that was finished is kept."))
        except EpsilonError as error:
            self.notices.append(Notice.of(error))
        except Exception:
            logging.getLogger(__name__).exception("%s failed", self.title)
            self.notices.append(Notice(UNEXPECTED, failed=True))
        self.step = ("Preparing the pages", 0, 0)
        finish()
