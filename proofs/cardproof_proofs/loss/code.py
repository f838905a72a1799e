"""The functions of `cardproof.checker.pairs.proved`, as definitions of the kernel."""

from typing import Final

import z3

from cardproof_proofs.loss.machine import MACHINE, START
from cardproof_proofs.reading import code as reading
from cardproof_proofs.reading.code import Code, Measures, definition_of, falling

_MEASURES: Final[Measures] = {
    "risen": lambda founded, **_: [~founded],
    "_sets_are_closed": lambda most, **_: [most],
    "_stripped": lambda tableau, **_: [tableau],
    "_are_closed": lambda low, high, **_: [high - low],
    "_keeps_each": lambda cards, **_: [cards],
    "_keeps_talon": lambda slot, **_: [START.dealt_size - slot],
    "_keeps_chains": lambda pairs, **_: [pairs],
    "leads_in": lambda here, **_: [~here.founded],
    "_reaches": lambda tries, **_: [tries],
    "_knot": lambda cards, **_: [cards],
    "_keeps_builds": lambda here, **_: [~here.tableau],
    "stripped_piles": lambda tableau, **_: [tableau],
    "with_load": lambda cards, **_: [~cards],
    "_end_of_waste": lambda slot, **_: [START.dealt_size - slot],
    "_stock_left": lambda stock, **_: [START.dealt_size - stock],
    "_digs_out": lambda waste, reserve, **_: [z3.If(waste < 0, 0, waste), reserve],
    "_has_cards_up_to": falling("member", -1),
    "_has_pile_up_to": falling("count", -1),
    "_are_first_up_to": falling("member", -1),
    "_deals_at_each_level": falling("later"),
}
_WORD_RULES: Final = ("card_sets", "layout_game", "twin_game")
_COUNTING: Final = ("reserve_top", "has_space", "is_won", "reach")

RESERVE_BOTTOM, TALON_BEFORE = map(definition_of, ("start.reserve_bottom", "start.talon_before"))


def constant(name: str) -> int:
    return reading.constant(name, MACHINE)


# Proofs about sets see through the bit rules, and nothing else unless they ask.
code: Final = Code(
    MACHINE, _MEASURES, lambda module, name: module in _WORD_RULES and name not in _COUNTING
)
