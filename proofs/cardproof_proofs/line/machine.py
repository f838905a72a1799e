"""What the code in `cardproof.checker.line.proved` runs on, and what is claimed of it."""

from dataclasses import replace
from types import SimpleNamespace
from typing import Final

import z3

from cardproof_proofs.canfield import symbols as play
from cardproof_proofs.logic.terms import INT
from cardproof_proofs.reading.machine import VALIDITY, Method, members
from cardproof_proofs.reading.source import functions
from cardproof_spec.canfield.money import foundation_cards
from cardproof_spec.canfield.moves import is_legal
from cardproof_spec.logic import And, Bool, Implies, Int, Or

LINE: Final = SimpleNamespace(
    **members("line", {"moves cards_up": [INT], "note": [INT, INT]}),
    kind=Method(play.KIND),
    card=Method(play.CARD),
    target=Method(play.TARGET),
)
"""Its moves are the play's, as far as that goes. Nothing is assumed of the later ones."""

MACHINE: Final = replace(
    VALIDITY,
    label="line",
    package="cardproof.checker.line.proved",
    types={**VALIDITY.types, "Line": LINE},
    homes={**VALIDITY.homes, "Line": "cardproof.checker.line.inputs"},
    base=VALIDITY,
)


def may_move(time: Int) -> Bool:
    """The line's move at that time is legal at the play's table."""
    legal = (is_legal(play.ANY_RULES, play.table(time), play.move(time, it)) for it in play.KINDS)
    return Or(*(And(play.KIND(time) == kind, it) for kind, it in enumerate(legal)))


def goes_on_to_its_end() -> Bool:
    """However much of an accepted line has been played, the next move is legal; or it has ended."""
    now = play.MOVES_PLAYED
    ends_as_it_says = Implies(now == LINE.moves, foundation_cards(play.table(now)) == LINE.cards_up)
    claim = And(Implies(now < LINE.moves, may_move(now)), ends_as_it_says)
    return z3.Implies(functions(MACHINE)["accepts"](), claim)
