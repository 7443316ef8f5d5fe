"""Share kernels, which release the GIL, among threads that sleep between jobs.

Each job has a part of the data to itself, and results come back in the jobs' order, so the number
of threads changes no bit.
"""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from itertools import pairwise
from typing import TypeVar

from .interrupts import uninterrupted

MAX_THREADS = 64
USUALLY_AT_MOST = 8
"""More threads than this only compete for memory."""
SLOTS_EACH = 150_000
"""Waking a thread costs more than it saves on fewer plain bullets than this."""
_T = TypeVar("_T")


def usual_threads() -> int:
    """As many as help, within the cores that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, USUALLY_AT_MOST)


def shares(count: int, threads: int, each: int = SLOTS_EACH, grain: int = 4096) -> list[range]:
    """Cut `count` things into up to `threads` ranges of about `each` or more."""
    parts = max(min(threads, count // each), 1)
    cuts = [count * part // parts // grain * grain for part in range(parts)]
    return [range(*ends) for ends in pairwise([*cuts, count])]


def side_by_side(jobs: Sequence[Callable[[], _T]]) -> list[_T]:
    """Run the jobs at once, the first on this thread. Even after Ctrl-C, none is left running."""
    if len(jobs) == 1:
        return [jobs[0]()]
    others = []
    with uninterrupted():  # a worker that is interrupted as it starts keeps Python from exiting
        try:
            for job in jobs[1:]:
                others.append(_workers().submit(job))
            return [jobs[0](), *(other.result() for other in others)]
        except BaseException:
            wait(others)
            raise


@cache
def _workers() -> ThreadPoolExecutor:
    """It starts a thread only when none is idle."""
    return ThreadPoolExecutor(MAX_THREADS, "curtainfire")


if hasattr(os, "register_at_fork"):  # a child has none of its parent's threads
    os.register_at_fork(after_in_child=_workers.cache_clear)
