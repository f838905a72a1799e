"""Loads a loss for the proved code, and words a refusal. The theorem trusts none of this."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, Final, NamedTuple

from cardproof.certificate.claims import ANY_LOSS, Flaw, Loss, Refused
from cardproof.certificate.records import RECORD_WORDS
from cardproof.certificate.reductions import Reduction, require_applicable
from cardproof.checker.inputs import Start
from cardproof.checker.position_set import PositionSet
from cardproof.checker.proved.opening import describes
from cardproof.checker.proved.twin_game import is_won
from cardproof.checker.start import start_of
from cardproof.checker.table import Table
from cardproof.checker.validity.invariant import is_valid

Progress = Callable[[float], None]

MISREAD: Final = "the checker has misread its position or its rules; please report this bug"

_SHARE_OF_READING: Final = 0.15


class Loaded(NamedTuple):
    start: Any
    known: Any
    why_not: Callable[[Table], str]
    """For after the proved code has refused them."""


def load_loss(loss: Loss, batches: Iterable[memoryview], progress: Progress) -> Loaded:
    require_applicable(loss)
    start, sets = start_of(loss), _empty_sets(loss, progress)
    _load(loss, sets, batches, progress)
    return Loaded(start, sets[0], partial(_why_not, loss, start, sets))


def _empty_sets(loss: Loss, progress: Progress) -> list[PositionSet]:
    """One for each level, linked to the next."""

    def report(earlier: int, positions: int, share: float) -> None:
        done = (earlier + share * positions) / max(1, loss.all_positions)
        progress(_SHARE_OF_READING + (1 - _SHARE_OF_READING) * done)

    sets: list[PositionSet] = []
    earlier = loss.all_positions
    try:
        for level in reversed(loss.levels):
            earlier -= level.positions
            has_layouts, coarser = Reduction.TWINS not in level.reductions, next(iter(sets), None)
            its_progress = partial(report, earlier, level.positions)
            sets.insert(0, PositionSet(level.positions, has_layouts, its_progress, coarser))
    except (MemoryError, OSError):
        raise Refused(
            f"there is not enough memory for its {loss.all_positions:,} positions"
        ) from None
    return sets


def _load(
    loss: Loss, sets: Sequence[PositionSet], batches: Iterable[memoryview], progress: Progress
) -> None:
    words = 0
    for level, batch in _by_level(loss, batches):
        if not sets[level].add(batch):
            raise Flaw("one of its records is not a position")
        words += len(batch)
        progress(_SHARE_OF_READING * words / (RECORD_WORDS * loss.all_positions))


def _by_level(loss: Loss, batches: Iterable[memoryview]) -> Iterator[tuple[int, memoryview]]:
    """The batches, cut where one set ends and the next begins."""
    wanted = [RECORD_WORDS * level.positions for level in loss.levels]
    for batch in batches:
        at = 0
        for level, words in enumerate(wanted):
            if part := batch[at : at + words]:
                yield level, part
                at, wanted[level] = at + len(part), words - len(part)


def _why_not(loss: Loss, start: Start, sets: Sequence[PositionSet], table: Table) -> str:
    """The check stopped at the last slot that was reported, in the last set that reported one."""
    if not (is_valid(table) and describes(table, start)):
        return MISREAD
    begun = [level for level, known in enumerate(sets) if known.last_reported >= 0]
    if not begun:
        return f"its {'first set' if loss.coarser else 'set'} does not have the starting position"
    level, known = begun[-1], sets[begun[-1]]
    name, slot = f"its set {level + 1}" if loss.coarser else "its set", known.last_reported
    for _ in range(level):
        start = start.coarser
    if not is_won(start, known.tableau(slot), known.founded(slot)):
        return f"a move leads out of {name}"
    if loss.at_most == ANY_LOSS:
        return f"{name} has a won position"
    return f"{name} has a position with more than {loss.at_most} cards up"
