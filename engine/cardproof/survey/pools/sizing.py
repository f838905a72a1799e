"""How many jobs to run, and with how much memory for each."""

from typing import Final

from cardproof import machine
from cardproof.solver.limits import DEFAULT_MEGABYTES

_SHARE_FOR_SEARCH: Final = 0.6
_SMALLEST_DEFAULT_MEGABYTES: Final = 64


def default_jobs(memory_limit: float | None) -> int:
    """One for each core, or as many as fit in memory."""
    each = memory_limit or _SMALLEST_DEFAULT_MEGABYTES
    return max(1, min(machine.cores(), int(machine.megabytes() * _SHARE_FOR_SEARCH // each)))


def search_megabytes(available: float) -> int:
    """The default memory limit for a job that has this many megabytes to itself."""
    share = min(DEFAULT_MEGABYTES, available * _SHARE_FOR_SEARCH)
    return max(_SMALLEST_DEFAULT_MEGABYTES, int(share))
