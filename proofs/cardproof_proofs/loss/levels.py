"""Speaking of the next set's game."""

from typing import Final

from cardproof_proofs.logic.kernel import Values, substituted
from cardproof_proofs.logic.terms import Term
from cardproof_proofs.loss.machine import START
from cardproof_proofs.reading.machine import COARSER, LEVEL


def coarser(term: Term, values: Values | None = None) -> Term:
    """The same term at the next level, with any `values`, which stay at this one."""
    return substituted(term, {LEVEL: COARSER, **(values or {})})


IS_COARSER: Final = coarser(START.dealt_size) <= START.dealt_size
