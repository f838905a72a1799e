"""Any rules, any table, any pack and any move, as Z3 symbols."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Final

import z3

from cardproof import canfield
from cardproof_proofs.canfield.bridge import spec_rules
from cardproof_proofs.canfield.symbols import ANY_RULES, CARD_DEALT, TURN_OF, function
from cardproof_proofs.logic.instances import ForAll
from cardproof_spec.canfield import invariant
from cardproof_spec.canfield.dealing import opening
from cardproof_spec.canfield.moves import Deal, Move, Redeal, ToFoundation, ToTableau
from cardproof_spec.canfield.rules import ALTERNATE, DEALT, Rules
from cardproof_spec.canfield.table import Table
from cardproof_spec.logic import And, Bool, If

RULES: Final = replace(
    ANY_RULES,
    draw=If(ANY_RULES.draw == 1, 1, 3),
    limits_passes=ANY_RULES.single_pass,
    passes=1,
    build=ALTERNATE,
    piles=4,
    reserve_size=13,
    fixed_base=DEALT,
    take_back=False,
)
"""Any rules of the pairs games. Each field has its own bounds, so a new value leaves it alone."""

AT, _ZONE_OF, _SLOT_OF = function("at", 2), function("zone_of"), function("slot_of")
TABLE: Final = Table(
    base=z3.Int("base"),
    waste=z3.Int("waste"),
    redeals=z3.Int("redeals"),
    length=function("length"),
    at=AT,
    place=lambda card: (_ZONE_OF(card), _SLOT_OF(card)),
)
EVERY_CARD: Final = ForAll(_ZONE_OF, lambda card: invariant.card_is_somewhere(TABLE, card))

OPENING: Final = opening(ANY_RULES, CARD_DEALT, TURN_OF)

MOVES: Final[Mapping[str, Move]] = {
    "deal": Deal(),
    "redeal": Redeal(),
    "to a foundation": ToFoundation(z3.Int("moved")),
    "to the tableau": ToTableau(z3.Int("moved"), z3.Int("target")),
}

# A goal about these is a goal about every card, or every slot. They never occur in an assumption.
ANY_CARD, ANY_ZONE, ANY_SLOT = z3.Ints("any_card any_zone any_slot")


@cache
def every_slot(rules: Rules) -> ForAll:
    return ForAll(AT, lambda *place: invariant.slot_is_valid(rules, TABLE, *place))


def rules_are(known: canfield.Rules, rules: Rules = RULES) -> Bool:
    fields = vars(spec_rules(known))
    return And(*(getattr(rules, field) == value for field, value in fields.items()))
