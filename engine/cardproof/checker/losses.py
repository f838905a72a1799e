"""Loads a loss for the proved code, and words the answer. The theorems trust none of this."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import Any, Final

from cardproof.certificate.claims import ANY_LOSS, Flaw, Level, Loss, NoRoom
from cardproof.certificate.records import RECORD_WORDS, kinds_in
from cardproof.certificate.reductions import Games, Reduction
from cardproof.checker.pairs import position_set as pairs_set
from cardproof.checker.pairs import start as pairs_start
from cardproof.checker.pairs.proved import opening as pairs_opening
from cardproof.checker.pairs.proved.twin_game import is_won
from cardproof.checker.suits import position_set as suits_set
from cardproof.checker.suits import start as suits_start
from cardproof.checker.suits.proved import opening as suits_opening
from cardproof.checker.table import Table
from cardproof.checker.validity.invariant import is_valid

Progress = Callable[[float], None]

MISREAD: Final = "the checker has misread its position or its rules; please report this bug"
BYTES_PER_POSITION: Final = {Games.PAIRS: 24, Games.SUITS: 36}

_SHARE_OF_READING: Final = 0.15


class Loaded:
    """The `Start` of a loss, and a `PositionSet` for each level, linked to the next."""

    def __init__(self, loss: Loss, batches: Iterable[memoryview], progress: Progress) -> None:
        self._loss, self._progress, self._is_pairs = loss, progress, loss.games is Games.PAIRS
        self.start: Any = (pairs_start if self._is_pairs else suits_start).start_of(loss)
        self.sets: list[Any] = []
        batches = iter(batches)
        first = list(islice(batches, 1))  # the header's count is borne out before it costs memory
        try:
            for level in reversed(loss.levels):
                self.sets.insert(0, self._empty_set(level))
        except (MemoryError, OSError):
            raise NoRoom(
                f"there is not enough memory for its {loss.positions:,} positions"
            ) from None
        words = 0
        for known, batch in _by_level(loss, self.sets, chain(first, batches)):
            if not known.add(batch):
                raise Flaw("one of its records is not a position of the games that it names")
            words += len(batch)
            progress(_SHARE_OF_READING * words / (RECORD_WORDS * loss.positions))

    def why_not(self, table: Table) -> str:
        """A check that fails stops at the last slot reported, in the last set that reported one."""
        loss, start = self._loss, self.start
        opening = pairs_opening if self._is_pairs else suits_opening
        if not (is_valid(table) and opening.describes(table, start)):
            return MISREAD
        begun = [level for level, known in enumerate(self.sets) if known.last_reported >= 0]
        if not begun:
            which = "first set" if loss.levels[1:] else "set"
            return f"its {which} does not have the starting position"
        level, known = begun[-1], self.sets[begun[-1]]
        name, slot = f"its set {level + 1}" if loss.levels[1:] else "its set", known.last_reported
        for _ in range(level):
            start = start.coarser
        if self._is_pairs:
            has_too_many = is_won(start, known.tableau(slot), known.founded(slot))
        else:
            has_too_many = known.cards_up(slot) > loss.at_most
        if not has_too_many:
            return f"a move leads out of {name}"
        if loss.at_most == ANY_LOSS:
            return f"{name} has a won position"
        return f"{name} has a position with more than {loss.at_most} cards up"

    def _empty_set(self, level: Level) -> Any:
        """For the level before those that have their sets."""
        earlier = sum(each.positions for each in self._loss.levels[: -1 - len(self.sets)])
        report = partial(_report, self._progress, self._loss.positions, earlier, level.positions)
        if not self._is_pairs:
            kinds = kinds_in(level.reductions)
            return suits_set.PositionSet(self.start, level.positions, kinds, report)
        has_layouts, coarser = Reduction.TWINS not in level.reductions, next(iter(self.sets), None)
        return pairs_set.PositionSet(level.positions, has_layouts, report, coarser)


def what_is_confirmed(loss: Loss) -> str:
    limit = "no win" if loss.at_most == ANY_LOSS else f"nothing better than {loss.at_most} cards"
    closed = f"its set has the start, has {limit}, and is closed under moves"
    if loss.moves or loss.state.foundation_cards == loss.at_most:
        return f"{closed}; its legal line reaches {loss.at_most}"
    return closed


def _report(progress: Progress, in_all: int, earlier: int, its_own: int, share: float) -> None:
    done = (earlier + share * its_own) / max(1, in_all)
    progress(_SHARE_OF_READING + (1 - _SHARE_OF_READING) * done)


def _by_level(
    loss: Loss, sets: Sequence[Any], batches: Iterable[memoryview]
) -> Iterator[tuple[Any, memoryview]]:
    """The batches, cut where one set ends and the next begins."""
    wanted = [RECORD_WORDS * level.positions for level in loss.levels]
    for batch in batches:
        at = 0
        for level, words in enumerate(wanted):
            if part := batch[at : at + words]:
                yield sets[level], part
                at, wanted[level] = at + len(part), words - len(part)
