"""The cores and the memory that this process may use."""

import mmap
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from pathlib import Path
from typing import Final

_CGROUP: Final = Path("/sys/fs/cgroup")
_OWN_CGROUPS: Final = Path("/proc/self/cgroup")


def cores() -> int:
    """Within its affinity and the quotas of its cgroups."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    limits = [*_in_cgroups("cpu.max"), *_in_cgroups("cpu.cfs_quota_us", "cpu.cfs_period_us")]
    return min([allowed or 1, *(ceil(quota / period) for quota, period in limits if quota > 0)])


def megabytes() -> float:
    """All the memory, not what is free now: the same command must get the same limit again."""
    sizes = [
        size for (size,) in (*_in_cgroups("memory.max"), *_in_cgroups("memory.limit_in_bytes"))
    ]
    if sys.platform != "win32":
        with suppress(OSError, ValueError):
            sizes.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    return min(sizes, default=8 * 2**30) / 2**20


def can_supply(wanted_megabytes: float) -> bool:
    """Whether the system would grant this much now, or all that it has. No page is touched."""
    try:
        size = ceil(min(wanted_megabytes, megabytes()) * 2**20)
        if sys.platform == "win32":
            mmap.mmap(-1, size).close()
        else:
            mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE).close()
    except (OSError, MemoryError, OverflowError):
        return False
    return True


def _in_cgroups(*files: str) -> Iterator[list[int]]:
    """The numbers in these files, for each of the process's cgroups and all those above them."""
    with suppress(OSError, ValueError):  # there are no cgroups
        for line in _OWN_CGROUPS.read_text().splitlines():
            _, controllers, name = line.split(":", 2)
            group = Path(name.lstrip("/"))
            for folder in (_CGROUP / controllers / level for level in (group, *group.parents)):
                with suppress(OSError, ValueError):  # no such file, or no limit
                    yield [
                        int(word) for file in files for word in (folder / file).read_text().split()
                    ]
