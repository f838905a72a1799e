"""The position and the rules of a loss, as numbers and sets. The loss theorem trusts this file."""

from collections.abc import Iterable
from itertools import chain, pairwise

import cython

from cardproof.canfield.state import State
from cardproof.cards import Card
from cardproof.certificate.claims import Loss
from cardproof.certificate.reductions import Reduction


def card_at(suit: int, height: int) -> int:
    """The card of a suit that has `height` cards under it on its foundation."""
    return height + 13 * ((height + suit) % 2) + 26 * (suit // 2)


def numbered(state: State, cards: Iterable[Card]) -> list[int]:
    return [card_at(card.suit, (card.rank - state.base) % 13) for card in cards]


def _set_of(state: State, cards: Iterable[Card]) -> int:
    return sum([2**number for number in numbered(state, cards)])


class Start:
    """The start in the game of one of a loss's sets. `coarser` is that of the next, if any."""

    def __init__(self, loss: Loss, level: int = 0) -> None:
        state, rules, game = loss.state, loss.state.rules, loss.levels[level]
        talon = state.waste + state.stock[::-1]
        if not cython.compiled:
            self._reserves, self._talons = [0] * 14, [0] * 35
        for count, card in enumerate(state.reserve):
            self._reserves[count + 1] = self._reserves[count] | _set_of(state, [card])
        for count, card in enumerate(talon):
            self._talons[count + 1] = self._talons[count] | _set_of(state, [card])
        self.dealt_size, self.waste = len(talon[: game.dealt]), len(state.waste)
        self.dealt = self._talons[self.dealt_size]
        self.free = self._talons[len(talon)] & ~self.dealt
        self.reserve = self._reserves[len(state.reserve)]
        self.tableau = _set_of(state, chain(*state.tableau))
        self.founded = _set_of(state, chain(*state.foundations))
        self.bottoms = _set_of(state, [pile[0] for pile in state.tableau if pile])
        built = [link for pile in state.tableau for link in pairwise(pile)]
        self.across = _set_of(state, [top for low, top in built if low.suit // 2 != top.suit // 2])
        self.moves_runs, self.moves_tops = rules.groups == "any", rules.groups != "pile"
        self.tableau_to_space = rules.tableau_to_space
        self.draw, self.redeals = rules.draw, rules.passes != 1
        self.autofill, self.build_on_base = rules.autofill, rules.build_on_base
        self.at_most = loss.at_most
        self.forgets_layout = Reduction.TWINS in game.reductions
        self.uses_reach = Reduction.REACH in game.reductions
        self.plays_safe = Reduction.SAFE_MOVES in game.reductions
        self.stops_at_empty_reserve = Reduction.EMPTY_RESERVE in game.reductions
        self.digs = Reduction.DIGGING in game.reductions
        self.finds_knots = Reduction.KNOTS in game.reductions
        self.plays_wider = Reduction.WIDER_SAFE_MOVES in game.reductions
        self.looks_ahead = level < len(loss.coarser)
        if self.looks_ahead:
            self.coarser = Start(loss, level + 1)

    def reserve_bottom(self, count: int) -> int:
        """That many cards from the bottom of the reserve."""
        return self._reserves[count if 0 <= count <= 13 else 0]

    def talon_before(self, slot: int) -> int:
        return self._talons[slot if 0 <= slot <= 34 else 0]
