"""Work spread over the machine's cores, with results in the order asked for."""

import os
import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent import futures
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

MOST_WORKERS = 8
"""Beyond this, each worker's memory costs more than its share of the work saves."""


def cores() -> int:
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    return min(len(usable) or os.cpu_count() or 1, MOST_WORKERS)


def in_threads(work: Callable[[Job], Result], jobs: Iterable[Job]) -> list[Result]:
    """For array work, which runs outside the interpreter's lock."""
    pool = futures.ThreadPoolExecutor(cores())
    try:
        return list(pool.map(work, jobs))
    finally:
        pool.shutdown(cancel_futures=True)


def in_processes(work: Callable[[Job], Result], jobs: Sequence[Job]) -> Iterator[Result]:
    """For Python work. Where processes cannot be forked, it is done here.

    A spawned worker would run the caller's script again, unless that has a main guard.
    """
    import multiprocessing

    workers = min(cores(), len(jobs))
    if workers < 2 or "fork" not in multiprocessing.get_all_start_methods():
        yield from map(work, jobs)
        return
    pool = futures.ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _start_worker)
    try:
        yield from pool.map(work, jobs)
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    import multiprocessing
    import threading

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()
