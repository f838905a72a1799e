"""Any rules, any table, any pack and any move, as Z3 symbols."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Final

import z3

from cardproof import canfield
from cardproof_proofs.canfield.bridge import spec_rules
from cardproof_proofs.instances import ForAll
from cardproof_spec.canfield import invariant
from cardproof_spec.canfield.dealing import opening
from cardproof_spec.canfield.moves import Deal, Move, Redeal, ToFoundation, ToTableau
from cardproof_spec.canfield.rules import ALTERNATE, DEALT, Rules
from cardproof_spec.canfield.table import Table
from cardproof_spec.logic import And, Bool


def _function(name: str, arguments: int = 1) -> z3.FuncDeclRef:
    return z3.Function(name, *[z3.IntSort()] * (arguments + 1))


ANY_RULES: Final = Rules(
    draw=z3.Int("draw"),
    limits_passes=z3.Bool("limits_passes"),
    passes=z3.Int("passes"),
    top_card_moves=z3.Bool("top_card_moves"),
    any_run_moves=z3.Bool("any_run_moves"),
    autofill=z3.Bool("autofill"),
    tableau_to_space=z3.Bool("tableau_to_space"),
    build_on_base=z3.Bool("build_on_base"),
    build=z3.Int("build"),
    piles=z3.Int("piles"),
    reserve_size=z3.Int("reserve_size"),
    fixed_base=z3.Int("fixed_base"),
    open_reserve=z3.Bool("open_reserve"),
)
"""Any game of the family."""

RULES: Final = replace(
    ANY_RULES,
    limits_passes=z3.Bool("single_pass"),
    passes=1,
    build=ALTERNATE,
    piles=4,
    reserve_size=13,
    fixed_base=DEALT,
)
"""Any of the original 96 rule sets: Canfield itself, with one pass or with no limit."""

AT, _ZONE_OF, _SLOT_OF = _function("at", 2), _function("zone_of"), _function("slot_of")
TABLE: Final = Table(
    base=z3.Int("base"),
    waste=z3.Int("waste"),
    redeals=z3.Int("redeals"),
    length=_function("length"),
    at=AT,
    place=lambda card: (_ZONE_OF(card), _SLOT_OF(card)),
)
EVERY_CARD: Final = ForAll(_ZONE_OF, lambda card: invariant.card_is_somewhere(TABLE, card))

CARD_DEALT, TURN_OF = _function("card_dealt"), _function("turn_of")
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
