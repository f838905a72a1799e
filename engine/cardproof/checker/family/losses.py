"""Confirms a loss in the family's games: loads its set, and has the proved code find it closed."""

from collections.abc import Callable, Iterable
from typing import Final

from cardproof.certificate.claims import ANY_LOSS, FamilyLoss, Flaw, Refused
from cardproof.certificate.family import NAMED_FOR, Kind
from cardproof.certificate.records import RECORD_WORDS
from cardproof.checker.family.position_set import PositionSet
from cardproof.checker.family.proved.closure import holds
from cardproof.checker.family.start import Start

_SHARE_OF_READING: Final = 0.15


def confirm_family_loss(
    loss: FamilyLoss, batches: Iterable[memoryview], progress: Callable[[float], None]
) -> None:
    """Raises `Flaw` unless no play puts up more than `loss.at_most` cards."""
    kinds = [Kind.EXACT, *(kind for kind, name in NAMED_FOR.items() if name in loss.reductions)]
    if Kind.BURIED in kinds and loss.at_most != ANY_LOSS:
        raise Flaw(f"its header is wrong: {NAMED_FOR[Kind.BURIED]} cannot bound a payout")
    start, words = Start(loss.state, loss.at_most), 0
    try:
        known = PositionSet(
            start,
            loss.all_positions,
            kinds,
            lambda share: progress(_SHARE_OF_READING + (1 - _SHARE_OF_READING) * share),
        )
    except (MemoryError, OSError):
        raise Refused(
            f"there is not enough memory for its {loss.all_positions:,} positions"
        ) from None
    for batch in batches:
        if not known.add(batch):
            raise Flaw("one of its records is not a position of the games that it names")
        words += len(batch)
        progress(_SHARE_OF_READING * words / max(1, RECORD_WORDS * loss.all_positions))
    if not holds(start, known):
        raise Flaw(_why_not(loss, known))


def _why_not(loss: FamilyLoss, known: PositionSet) -> str:
    if known.last_reported < 0:
        return "its set does not have the starting position"
    if known.cards_up(known.last_reported) <= loss.at_most:
        return "a move leads out of its set"
    if loss.at_most == ANY_LOSS:
        return "its set has a won position"
    return f"its set has a position with more than {loss.at_most} cards up"
