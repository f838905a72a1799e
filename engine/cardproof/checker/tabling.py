"""Turns piles into numbers. Proved code refuses a mistake here, or it shows when read back."""

from collections.abc import Iterable
from itertools import accumulate
from operator import or_

from cardproof.canfield.state import State
from cardproof.canfield.transition import PACK_SIZE
from cardproof.checker.table import BUILDS, Table


def table_of(state: State, at_most: int) -> Table:
    rules = state.rules
    unused = [()] * (4 - len(state.tableau))
    talon = state.waste + state.stock[::-1]
    piles = state.reserve, talon, *state.tableau, *unused, *state.foundations
    starts, cards, zones, slots = [0], [], [0] * PACK_SIZE, [0] * PACK_SIZE
    for zone, pile in enumerate(piles):
        for slot, card in enumerate(pile):
            cards.append(number := card._number)
            zones[number], slots[number] = zone, slot
        starts.append(len(cards))
    numbers = (
        int(state._layout.base),
        len(state.waste),
        state.redeals,
        at_most,
        rules.draw,
        rules.passes or 1,
        BUILDS.index(rules.build),
        rules.piles,
        rules.reserve_size,
        rules.fixed_base or 0,
    )
    flags = (
        rules.passes is not None,
        rules.groups != "pile",
        rules.groups == "any",
        rules.autofill,
        rules.tableau_to_space,
        rules.build_on_base,
        rules.open_reserve,
        rules.take_back,
    )
    return Table(numbers, flags, starts, cards, zones, slots)


def first_cards(cards: Iterable[int], most: int) -> tuple[int, ...]:
    """The set of a pile's first cards, for each number of them from 0 to `most`."""
    return (*accumulate(cards, or_, initial=0), *[0] * most)[: most + 1]
