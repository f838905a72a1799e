"""How many jobs this machine can run, and with how much memory."""

import mmap
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from math import ceil
from pathlib import Path
from typing import Final

from cardproof.solver.limits import DEFAULT_MEGABYTES

_CGROUP: Final = Path("/sys/fs/cgroup")
_OWN_CGROUPS: Final = Path("/proc/self/cgroup")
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


def can_supply(megabytes: float) -> bool:
    """Whether the system would grant this much now, or all that it has. No page is touched."""
    try:
        size = ceil(min(megabytes, _megabytes()) * 2**20)
        if sys.platform == "win32":
            mmap.mmap(-1, size).close()
        else:
            mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE).close()
    except (OSError, MemoryError, OverflowError):
        return False
    return True


def _cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return ceil(min([cores or 1, *_limits()[0]]))


def _megabytes() -> float:
    """All the memory, not what is free now: the same command must get the same limit again."""
    sizes = _limits()[1]
    if sys.platform != "win32":
        with suppress(OSError, ValueError):
            sizes.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    return min(sizes, default=8 * 2**30) / 2**20


def _limits() -> tuple[list[float], list[int]]:
    """The limits that this process is under, in cores and in bytes."""
    if find_spec("proclimits") is None:
        return _limits_in_the_usual_place()
    import proclimits

    cores, budget = proclimits.get_cpu_limit(), proclimits.get_memory_budget()
    size = budget.limit if budget else proclimits.get_machine_memory_bytes()
    return [cores] if cores else [], [size] if size else []


def _limits_in_the_usual_place() -> tuple[list[float], list[int]]:
    """For an install without the `limits` extra."""
    cores, sizes = [], []
    for group in _own_groups():
        for names in ["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]:
            with suppress(OSError, ValueError):  # no such file, or no limit
                quota, period = map(int, " ".join((group / n).read_text() for n in names).split())
                cores += [quota / period] if quota > 0 else []
        for name in "memory.max", "memory.limit_in_bytes":
            with suppress(OSError, ValueError):
                sizes.append(int((group / name).read_text()))
    return cores, sizes


def _own_groups() -> Iterator[Path]:
    """The folders of this process's cgroups, and of all those above them."""
    with suppress(OSError, ValueError):
        for line in _OWN_CGROUPS.read_text().splitlines():
            _, controllers, name = line.split(":", 2)
            group = Path(name.lstrip("/"))
            yield from (_CGROUP / controllers / level for level in (group, *group.parents))
