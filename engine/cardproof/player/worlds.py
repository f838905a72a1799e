"""Sampled orders of the unseen cards. They come from the view alone."""

import random
from itertools import permutations
from math import factorial

from cardproof.canfield.transition import Layout, Pile
from cardproof.canfield.view import View, filled_pile
from cardproof.cards import PACK


class Worlds:
    """A *world* is an order of the unseen cards. There are about `wanted`, or all if that is fewer.

    They come in blocks, within which each card lies once in each place. So the luck of the next
    card, which matters most, is the same as among all orders.
    """

    def __init__(self, view: View, wanted: int, *, seed: int = 0) -> None:
        cards = [card for card in PACK if card in view.unseen]
        self.are_all = factorial(len(cards)) <= wanted
        self.orders: list[Pile] = list(permutations(cards)) if self.are_all else []
        chance = random.Random(seed)
        while not self.are_all and len(self.orders) + min(len(cards), wanted) // 2 < wanted:
            shifts = chance.sample(range(len(cards)), len(cards))
            chance.shuffle(cards)
            for turn in range(min(len(cards), wanted)):
                self.orders.append(tuple(cards[(turn + shift) % len(cards)] for shift in shifts))

    def __len__(self) -> int:
        return len(self.orders)

    def filled(self, world: int, layout: Layout) -> Layout:
        """`layout` has the view's unseen cards still blank, as after a line of known cards."""
        cards = iter(self.orders[world])
        reserve, waste = filled_pile(layout.reserve, cards), filled_pile(layout.waste, cards)
        stock = filled_pile(layout.stock[::-1], cards)[::-1]  # dealing keeps the talon's order
        return layout._replace(reserve=reserve, waste=waste, stock=stock)
