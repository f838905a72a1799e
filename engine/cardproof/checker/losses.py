"""Confirms a loss: loads its set, and has its game find the set closed."""

from collections.abc import Callable, Iterable
from typing import Final

from cardproof.certificate.claims import ANY_LOSS, Flaw, Loss, Refused
from cardproof.certificate.records import RECORD_WORDS
from cardproof.certificate.reductions import Reduction, is_under_the_theorem, require_applicable
from cardproof.checker.layout.game import LayoutGame
from cardproof.checker.position_set import PositionSet
from cardproof.checker.proved.closure import holds
from cardproof.checker.proved.twin_game import is_won
from cardproof.checker.start import Start

Progress = Callable[[float], None]

_SHARE_OF_READING: Final = 0.15
_MALFORMED: Final = "one of its records is not a position"


def confirm_loss(loss: Loss, batches: Iterable[memoryview], progress: Progress) -> None:
    """Raises `Flaw` unless no play puts up more than `loss.at_most` cards."""
    require_applicable(loss)
    if loss.all_reductions & {Reduction.LOOKAHEAD, Reduction.WIDER_SAFE_MOVES, Reduction.KNOTS}:
        raise Refused("it relies on a reduction that this checker does not have")
    start, known = Start(loss), _loaded(loss, batches, progress)
    layout = None if is_under_the_theorem(loss.reductions) else LayoutGame(start, known)
    if not (holds(start, known) if layout is None else layout.holds()):
        is_malformed = layout is not None and layout.is_malformed
        raise Flaw(_MALFORMED if is_malformed else _why_not(start, known))


def _loaded(loss: Loss, batches: Iterable[memoryview], progress: Progress) -> PositionSet:
    try:
        known = PositionSet(
            loss.positions,
            Reduction.TWINS not in loss.reductions,
            lambda share: progress(_SHARE_OF_READING + (1 - _SHARE_OF_READING) * share),
        )
    except (MemoryError, OSError):
        raise Refused(f"there is not enough memory for its {loss.positions:,} positions") from None
    words = 0
    for batch in batches:
        if not known.add(batch):
            raise Flaw(_MALFORMED)
        words += len(batch)
        progress(_SHARE_OF_READING * words / max(1, RECORD_WORDS * loss.positions))
    return known


def _why_not(start: Start, known: PositionSet) -> str:
    if (slot := known.last_reported) < 0:
        return "its set does not have the starting position"
    if not is_won(start, known.tableau(slot), known.founded(slot)):
        return "a move leads out of its set"
    if start.at_most == ANY_LOSS:
        return "its set has a won position"
    return f"its set has a position with more than {start.at_most} cards up"
