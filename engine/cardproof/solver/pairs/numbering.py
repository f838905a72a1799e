"""The loops that turn the engine's piles into the kernel's numbers. Every deal runs them."""

from collections.abc import Sequence

import cython

from cardproof.canfield.transition import Pile

if not cython.compiled:
    from cardproof.solver.pairs.packing import SUITS, details_of, one_card_up
    from cardproof.solver.search.intrinsics import bit, number, word


def numbered(piles: Sequence[Pile], numbers: Sequence[int]) -> list[list[int]]:
    """`numbers` has one for each card of `PACK`."""
    return [[numbers[card._number] for card in pile] for pile in piles]


def position_of(
    piles: Sequence[Sequence[int]], foundations: Sequence[Sequence[int]], reserve: int
) -> tuple[int, int, int, int]:
    """With an empty waste."""
    tableau, founded, bottoms, crossed, heights = word(0), word(0), word(0), word(0), word(0)
    for pile in piles:
        for index in range(len(pile)):
            card = number(pile[index])
            tableau |= bit(card)
            if not index:
                bottoms |= bit(card)
            elif card // 26 != number(pile[index - 1]) // 26:
                crossed |= bit(card % 26)
    for suit in range(number(SUITS)):
        for card in foundations[suit]:
            founded |= bit(card)
            heights += one_card_up(suit)
    return tableau, founded, bottoms, details_of(crossed, 0, reserve, 0) + heights
