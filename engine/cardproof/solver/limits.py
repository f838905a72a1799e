"""The time, the memory and the states that one call of the solver may use."""

import math
import mmap
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Final, Protocol

from cardproof.errors import InvalidInputError, quoted


class _DefaultSeconds(float):
    """Tells a time limit that was left out from the same one given."""


DEFAULT_SECONDS: Final[float] = _DefaultSeconds(60)
DEFAULT_MEGABYTES: Final = 2048

Progress = Callable[[int, float], None]

_PROGRESS_SECONDS = 0.05
_SMALL_BYTES = 1 << 16
_HUGE_PAGE_BYTES = 1 << 21

# Until glibc has seen so large a block freed, it hands each deal's tables back to the system, and
# the next deal pays to get them again.
bytes(2 * _HUGE_PAGE_BYTES)


class LimitReached(Exception):
    """Ends the whole attempt. Its text is `time` or `state`."""


class OutOfMemory(Exception):
    """Ends the search that asked for more."""


class Sized(Protocol):
    @property
    def nbytes(self) -> int: ...


def check_limits(time_limit: float, memory_limit: float, state_limit: int | None = None) -> None:
    for name, unit, limit in ("time", "seconds", time_limit), ("memory", "MB", memory_limit):
        if isinstance(limit, bool) or not isinstance(limit, int | float) or not limit > 0:
            raise InvalidInputError(
                f"the {name} limit must be a positive number of {unit}, not {quoted(limit)}"
            )
    if state_limit is not None and (type(state_limit) is not int or state_limit < 1):
        raise InvalidInputError(
            f"the state limit must be a whole number from 1, not {quoted(state_limit)}"
        )


def seconds_allowed(time_limit: float, state_limit: int | None) -> float:
    """A state limit lifts the default time limit, which would end the search by the clock."""
    return math.inf if state_limit and time_limit is DEFAULT_SECONDS else time_limit


class Allowance:
    """Counts the states, watches the clock and hands out memory. Only its own thread reports."""

    def __init__(
        self,
        time_limit: float,
        memory_limit: float,
        progress: Progress | None,
        state_limit: int | None = None,
    ) -> None:
        check_limits(time_limit, memory_limit, state_limit)
        self.states, self.state_limit = 0, state_limit
        self.bytes_left = math.floor(min(memory_limit, 2**20) * 2**20)
        self._deadline = seconds_allowed(time_limit, state_limit)
        self._lock, self._thread = threading.Lock(), threading.get_ident()
        self._progress = progress
        self._started = time.perf_counter()
        self._next_report = _PROGRESS_SECONDS

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._started

    def enforce_limits(self) -> None:
        if self.state_limit is not None and self.states >= self.state_limit:
            raise LimitReached("state")
        seconds = self.seconds
        if seconds >= self._deadline:
            raise LimitReached("time")
        is_due = seconds >= self._next_report and threading.get_ident() == self._thread
        if self._progress is not None and is_due:
            self._next_report = seconds + _PROGRESS_SECONDS
            self._progress(self.states, seconds)

    def take(self, size: int, *, sparse: bool = False) -> memoryview:
        """Zeroed bytes. Few pages of a `sparse` block are touched, so it is kept off huge pages."""
        with self._lock:
            if size > self.bytes_left:
                raise OutOfMemory
            self.bytes_left -= size
        try:
            block = (
                bytearray(size)
                if size <= (_SMALL_BYTES if sparse else _HUGE_PAGE_BYTES)
                else _mapped(size, sparse)
            )
        except (OSError, MemoryError, OverflowError) as error:  # the last with 32 bits
            self._count(size)
            raise OutOfMemory from error
        return memoryview(block)

    def give_back(self, block: Sized) -> None:
        self._count(block.nbytes)

    def keep(self, block: Sized) -> None:
        """Count a block again that its search has given back."""
        self._count(-block.nbytes)

    def _count(self, freed: int) -> None:
        with self._lock:
            self.bytes_left += freed


class Loan(ExitStack):
    """Zeroed blocks of an allowance's memory, which are given back when it closes."""

    def __init__(self, allowance: Allowance) -> None:
        super().__init__()
        self._allowance = allowance

    def take(self, size: int, *, sparse: bool = False) -> memoryview:
        block = self._allowance.take(size, sparse=sparse)
        self.callback(self._allowance.give_back, block)
        return block

    def words(self, count: int) -> memoryview:
        return self.take(8 * count).cast("Q")

    def rows(self, count: int, words: int, *, sparse: bool = False) -> memoryview:
        return rows(self.take(8 * words * count, sparse=sparse), words)

    def counters(self, count: int, *, sparse: bool = False) -> memoryview:
        return self.take(4 * count, sparse=sparse).cast("I")


def rows(block: memoryview, words: int) -> memoryview:
    return block.cast("Q", (block.nbytes // (8 * words), words))


def _mapped(size: int, sparse: bool) -> mmap.mmap:
    if not hasattr(mmap, "MAP_PRIVATE"):
        return mmap.mmap(-1, size)
    block = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
    if size >= _HUGE_PAGE_BYTES and not sparse and hasattr(mmap, "MADV_HUGEPAGE"):
        with suppress(OSError):
            block.madvise(mmap.MADV_HUGEPAGE)
    return block
