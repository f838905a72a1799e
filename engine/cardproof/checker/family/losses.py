"""Loads a loss in the family's games, and words a refusal. The theorem trusts none of this."""

from collections.abc import Iterable
from functools import partial
from typing import Final

from cardproof.certificate.claims import ANY_LOSS, FamilyLoss, Flaw, Refused
from cardproof.certificate.family import NAMED_FOR, Kind
from cardproof.certificate.records import RECORD_WORDS
from cardproof.checker.family.inputs import Start
from cardproof.checker.family.position_set import PositionSet
from cardproof.checker.family.proved.opening import describes
from cardproof.checker.family.start import start_of
from cardproof.checker.losses import MISREAD, Loaded, Progress
from cardproof.checker.table import Table
from cardproof.checker.validity.invariant import is_valid

_SHARE_OF_READING: Final = 0.15


def load_family_loss(loss: FamilyLoss, batches: Iterable[memoryview], progress: Progress) -> Loaded:
    kinds = [Kind.EXACT, *(kind for kind, name in NAMED_FOR.items() if name in loss.reductions)]
    if Kind.BURIED in kinds and loss.at_most != ANY_LOSS:
        raise Flaw(f"its header is wrong: {NAMED_FOR[Kind.BURIED]} cannot bound a payout")
    start, words = start_of(loss.state, loss.at_most), 0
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
    return Loaded(start, known, partial(_why_not, loss, start, known))


def _why_not(loss: FamilyLoss, start: Start, known: PositionSet, table: Table) -> str:
    if not (is_valid(table) and describes(table, start)):
        return MISREAD
    if known.last_reported < 0:
        return "its set does not have the starting position"
    if known.cards_up(known.last_reported) <= loss.at_most:
        return "a move leads out of its set"
    if loss.at_most == ANY_LOSS:
        return "its set has a won position"
    return f"its set has a position with more than {loss.at_most} cards up"
