"""Work spread over the machine's cores, with results in the order asked for."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from contextlib import suppress
from typing import Any, TypeVar

from epsilon.errors import EpsilonError

Job = TypeVar("Job")
Result = TypeVar("Result")

BATCHES_PER_WORKER = 32
"""Enough to even out the load, and few enough that messages between processes cost little."""
MOST_WORKERS = 8
"""Beyond this, each worker's memory costs more than its share of the work saves."""


def cores() -> int:
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    return min(len(usable) or os.cpu_count() or 1, MOST_WORKERS)


def in_threads(work: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
    """For array work, which runs outside the interpreter's lock."""
    if len(jobs) < 2:
        return list(map(work, jobs))
    pool = futures.ThreadPoolExecutor(cores())
    try:
        return list(pool.map(work, jobs))
    finally:
        pool.shutdown(cancel_futures=True)


def together(one: Callable[[], Job], other: Callable[[], Result]) -> tuple[Job, Result]:
    """Do two different pieces of array work side by side."""
    with futures.ThreadPoolExecutor(1) as pool:
        pending = pool.submit(other)
        return one(), pending.result()


def in_processes(work: Callable[[Job], Result], jobs: Sequence[Job]) -> Iterator[Result]:
    """For Python work."""
    workers = min(cores(), len(jobs))
    if workers < 2:
        yield from map(work, jobs)
        return
    context = _context()
    lifeline = context.Pipe(duplex=False)
    pool = futures.ProcessPoolExecutor(workers, context, _start_worker, lifeline)
    try:
        yield from pool.map(work, jobs, chunksize=len(jobs) // (workers * BATCHES_PER_WORKER) + 1)
    except futures.BrokenExecutor:
        cause = "A worker process stopped, perhaps for lack of memory."
        raise EpsilonError(cause, "Add fewer files at a time.") from None
    finally:
        pool.shutdown(cancel_futures=True)
        for end in lifeline:
            end.close()


def _context() -> Any:
    """Choose how workers start. A fork is quickest, but inherits any lock that a thread holds.

    Python's own way to spawn would run the caller's script again, unless that has a main guard.
    """
    import multiprocessing

    if sys.platform == "linux" and threading.active_count() == 1:
        return multiprocessing.get_context("fork")
    from loky.backend import get_context

    return get_context("loky")


def _start_worker(own_end: Any, parents_end: Any) -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""

    def follow_parent() -> None:
        with suppress(EOFError, OSError):
            own_end.recv()
        os._exit(1)

    parents_end.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()
