"""Long work, on a thread of its own so that pages keep answering."""

import logging
import threading
from collections.abc import Callable
from pathlib import Path

from epsilon.api import KnowledgeBase
from epsilon.errors import EpsilonError
from epsilon.web.notices import Notice

Work = Callable[[KnowledgeBase], Notice]
UNEXPECTED = "Something went wrong inside Epsilon. The terminal that started it has the details."


class _Stopped(BaseException):
    """Unwinds a job as Ctrl-C would, which leaves the knowledge base whole."""


class Job:
    def __init__(
        self, title: str, path: Path, work: Work, finish: Callable[[Notice], None]
    ) -> None:
        self.title = title
        self.step = ("Starting", 0, 0)
        """What is being done, the steps finished and the steps in all."""
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=lambda: finish(self._do(path, work)), daemon=True)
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

    def _do(self, path: Path, work: Work) -> Notice:
        try:
            with KnowledgeBase(path, self._report) as kb:
                return work(kb)
        except _Stopped:
            return Notice("Stopped. Every version that was finished is kept.")
        except EpsilonError as error:
            return Notice.of(error)
        except Exception:
            logging.getLogger(__name__).exception("%s failed", self.title)
            return Notice(UNEXPECTED, failed=True)
        finally:
            self.step = ("Preparing the pages", 0, 0)
