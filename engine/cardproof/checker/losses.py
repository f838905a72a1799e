"""Confirms a loss: loads its sets, and has their games find them closed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Final

from cardproof.certificate.claims import ANY_LOSS, Flaw, Loss, Refused
from cardproof.certificate.records import RECORD_WORDS
from cardproof.certificate.reductions import Reduction, require_applicable
from cardproof.checker.position_set import PositionSet
from cardproof.checker.proved.closure import holds
from cardproof.checker.proved.twin_game import is_won
from cardproof.checker.start import Start

Progress = Callable[[float], None]

_SHARE_OF_READING: Final = 0.15


def confirm_loss(loss: Loss, batches: Iterable[memoryview], progress: Progress) -> None:
    """Raises `Flaw` unless no play puts up more than `loss.at_most` cards."""
    require_applicable(loss)
    start, sets = Start(loss), _empty_sets(loss, progress)
    _load(loss, sets, batches, progress)
    if not holds(start, sets[0]):
        raise Flaw(_why_not(loss, sets))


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


def _why_not(loss: Loss, sets: Sequence[PositionSet]) -> str:
    """The check stopped at the last slot that was reported, in the last set that reported one."""
    begun = [level for level, known in enumerate(sets) if known.last_reported >= 0]
    if not begun:
        return f"its {'first set' if loss.coarser else 'set'} does not have the starting position"
    level, known = begun[-1], sets[begun[-1]]
    name, slot = f"its set {level + 1}" if loss.coarser else "its set", known.last_reported
    if not is_won(Start(loss, level), known.tableau(slot), known.founded(slot)):
        return f"a move leads out of {name}"
    if loss.at_most == ANY_LOSS:
        return f"{name} has a won position"
    return f"{name} has a position with more than {loss.at_most} cards up"
