"""How many jobs this machine can run, and with how much memory."""

import os
from contextlib import suppress
from math import ceil
from pathlib import Path
from typing import Final

from cardproof.solver.limits import DEFAULT_MEGABYTES

_CGROUP: Final = Path("/sys/fs/cgroup")
_SHARE_FOR_SEARCH: Final = 0.6
_SMALLEST_DEFAULT_MEGABYTES: Final = 64


def default_jobs(memory_limit: float | None) -> int:
    """One for each core, or as many as fit in memory."""
    fitting = _megabytes() * _SHARE_FOR_SEARCH // (memory_limit or _SMALLEST_DEFAULT_MEGABYTES)
    return max(1, min(_cores(), int(fitting)))


def megabytes_per_job(jobs: int) -> int:
    return search_megabytes(_megabytes() / jobs)


def search_megabytes(available: float) -> int:
    """The default memory limit for a job that has this many megabytes to itself."""
    share = min(DEFAULT_MEGABYTES, available * _SHARE_FOR_SEARCH)
    return max(_SMALLEST_DEFAULT_MEGABYTES, int(share))


def _cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with suppress(OSError, ValueError):  # no container, or no quota
        quota, period = map(int, (_CGROUP / "cpu.max").read_text().split())
        return min(cores or 1, ceil(quota / period))
    return cores or 1


def _megabytes() -> float:
    """All the memory, not what is free now: the same command must get the same limit again."""
    sizes = []
    with suppress(AttributeError, OSError, ValueError):
        sizes.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    for name in ("memory.max", "memory/memory.limit_in_bytes"):
        with suppress(OSError, ValueError):
            sizes.append(int((_CGROUP / name).read_text()))
    return min(sizes, default=8 * 2**30) / 2**20
