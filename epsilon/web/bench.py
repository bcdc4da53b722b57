"""What all requests share: the knowledge base, the job under way and notices to show."""

import threading
from contextlib import suppress
from pathlib import Path

from flask import current_app

from epsilon.api import KnowledgeBase
from epsilon.errors import EpsilonError
from epsilon.knowledge.imports import Imported
from epsilon.web import plots
from epsilon.web.access import Access
from epsilon.web.batches import Batch
from epsilon.web.jobs import Job, Work
from epsilon.web.notices import Notice
from epsilon.web.recent import Recent
from epsilon.web.uploads import Upload

SECONDS_TO_STOP = 5
KEPT = 500


class Bench:
    def __init__(self, path: Path) -> None:
        self.kb = KnowledgeBase(path)
        self.access = Access()
        self.told: Recent[list[Notice]] = Recent(KEPT)
        """What changes and jobs had to say. The address that each leads to names its own."""
        self.batches: Recent[Batch] = Recent(KEPT)
        self.lexicon_lock = threading.Lock()
        """Held while asking for facts, so that two pages never acquire them side by side."""
        self.upload: tuple[Upload, Imported, str] | None = None
        """A file to import, with its preview and the stamp of the state that it was made in."""
        self._lock = threading.Lock()
        self._job: Job | None = None

    @property
    def job(self) -> Job | None:
        """The job that is running, if any."""
        return self._job if self._job and self._job.running else None

    def start(self, title: str, work: Work) -> Job:
        with self._lock:
            self.require_idle()
            self._job = Job(title, self.kb.path, work, self.told, self.warm)
            return self._job

    def require_idle(self) -> None:
        if job := self.job:
            raise EpsilonError(f"{job.title} is still under way.", "Wait for it, or stop it.")

    def warm(self) -> None:
        """Load what the first pages need, before anyone waits for them."""
        with suppress(EpsilonError):  # The page that meets the same error will show it.
            bearings = self.kb.bearings()
            # More documents may follow, and tagging waits until the text is wanted.
            if bearings.head and not bearings.untagged:
                self.kb.tallies()
                self.kb.proposals(limit=1)
                plots.draw_all(self.kb.ancestry())

    def close(self) -> None:
        if job := self.job:
            job.stop()
            job.wait(SECONDS_TO_STOP)
        self.kb.close()


def bench() -> Bench:
    """Return the bench of the application that is handling this request."""
    found: Bench = current_app.extensions["bench"]
    return found


def kb() -> KnowledgeBase:
    return bench().kb
