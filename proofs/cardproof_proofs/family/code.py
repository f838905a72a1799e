"""The functions of `cardproof.checker.suits.proved`, as definitions of the kernel."""

from typing import Final

from cardproof_proofs.family.machine import MACHINE, START
from cardproof_proofs.reading.code import Code, Measures, constant, definition_of, falling

_MEASURES: Final[Measures] = {
    "higher": falling("steps"),
    "next_slot": lambda slot, **_: [START.talon - slot],
    "slot_after": falling("count"),
    "last_slot": falling("slot", -1),
    "lies_under": falling("steps"),
    "_piles_needed": falling("row", -4),
    "_piles_by_colour": falling("row", -4),
    "_narrowest": falling("row", -4),
    "_fewest_round": falling("built"),
    "_started": falling("rows"),
    "_keeps_waste": lambda slot, **_: [START.talon - slot],
    "_keeps_tableau": falling("card", -1),
    "_keeps_talon": lambda here, place, **_: [here.talon - place],
    "_are_closed": lambda low, high, **_: [high - low],
    "_has_cards_up_to": falling("card", -1),
    "_has_pile_up_to": falling("count", -1),
    "_are_first_up_to": falling("card", -1),
}
_TRANSPARENT: Final = ("in_row", "in_pair", "keeps_bottoms", "is_filled", "_is_whole", "_lies_on")

RESERVE_BOTTOM: Final = definition_of("family.start.reserve_bottom")
TALON_BEFORE: Final = definition_of("family.start.talon_before")
code: Final = Code(MACHINE, _MEASURES, lambda module, name: name in _TRANSPARENT)


def named(name: str) -> int:
    """One of the code's constants."""
    return constant(name, MACHINE)
