"""The position and the rules of a loss, as numbers and sets. The theorem trusts this file."""

from collections.abc import Iterable
from itertools import chain, pairwise

import cython

from cardproof.canfield.state import State
from cardproof.cards import PACK, Card


def _number(card: Card) -> int:
    return 4 * (card.rank - 1) + card.suit


def _set_of(cards: Iterable[Card]) -> int:
    return sum([2 ** _number(card) for card in cards])


class Start:
    def __init__(self, state: State, at_most: int) -> None:
        rules, talon = state.rules, state.waste + state.stock[::-1]
        if not cython.compiled:
            self._reserve, self._talon = [0] * 16, [0] * 39
            self._reserves, self._talons = [0] * 16, [0] * 39
        for slot, card in enumerate(state.reserve):
            self._reserve[slot] = _number(card)
            self._reserves[slot + 1] = _set_of(state.reserve[: slot + 1])
        for slot, card in enumerate(talon):
            self._talon[slot] = _number(card)
            self._talons[slot + 1] = _set_of(talon[: slot + 1])
        links = [link for pile in state.tableau for link in pairwise(pile)]
        self.tableau = _set_of(chain(*state.tableau))
        self.founded = _set_of(chain(*state.foundations))
        self.bottoms = _set_of([pile[0] for pile in state.tableau if pile])
        self.low = _set_of([card for under, card in links if under.suit % 2])
        self.high = _set_of([card for under, card in links if under.suit // 2])
        self.bases = _set_of([card for card in PACK if card.rank == state.base])
        self.piles, self.up = sum(map(bool, state.tableau)), state.foundation_cards
        self.reserve, self.talon = len(state.reserve), len(talon)
        self.waste, self.redeals = len(state.waste), state.redeals
        self.draw, self.most_piles, self.at_most = rules.draw, rules.piles, at_most
        self.limits_passes, self.passes = rules.passes is not None, rules.passes or 1
        self.moves_runs, self.moves_tops = rules.groups == "any", rules.groups != "pile"
        self.autofill, self.build_on_base = rules.autofill, rules.build_on_base
        self.tableau_to_space = rules.tableau_to_space
        self.alternates, self.follows_suit = rules.build == "alternate", rules.build == "suit"

    def reserve_card(self, slot: int) -> int:
        return self._reserve[slot if 0 <= slot <= 15 else 0]

    def reserve_bottom(self, count: int) -> int:
        """That many cards from the bottom of the reserve."""
        return self._reserves[count if 0 <= count <= 15 else 0]

    def talon_card(self, slot: int) -> int:
        return self._talon[slot if 0 <= slot <= 38 else 0]

    def talon_before(self, slot: int) -> int:
        return self._talons[slot if 0 <= slot <= 38 else 0]
