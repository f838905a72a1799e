"""When the twin game allows a move, in terms of the kernel's bit rules.

The kernel's generator loops over cards, so it cannot run on unknown words. These are its conditions
stated again. They take plain numbers too, and a test compares them with the generator that way.
"""

from typing import TypeVar, cast

from cardproof_proofs.theorems.solver.models.words import Word, games

Bits = TypeVar("Bits", Word, int)


def room_with_bottoms(tableau: Bits, bottoms: Bits) -> Bits:
    """The pairs that have more cards than there are built on them."""
    return _room(tableau, games.parents(games.tally(tableau & ~bottoms)))


def room_by_counts(tableau: Bits, buildable: Bits) -> Bits:
    """The pairs that have more cards than the pair that can be built on them."""
    return _room(tableau, games.parents(games.tally(tableau)) & buildable)


def parents_of_piles(tableau: Bits, buildable: Bits) -> Bits:
    """The pairs in which one more card would save a pile."""
    starts = games.pairs_of(games.pile_starts(tableau, buildable))
    return cast(Bits, games.parents(starts) & buildable)


def chain_starts(room: Bits, hand: Bits, buildable: Bits) -> Bits:
    """The pairs without room from which the pairs at `hand` lead up to one with room."""
    starts = hand & 0
    for _ in range(26):
        starts = one_link_longer(starts, room, hand, buildable)
    return starts


def one_link_longer(starts: Bits, room: Bits, hand: Bits, buildable: Bits) -> Bits:
    return cast(Bits, hand & ~room & games.children((room | starts) & buildable))


def _room(tableau: Bits, load: Bits) -> Bits:
    return cast(Bits, games.pairs_of(games.tally(tableau) & ~load))
