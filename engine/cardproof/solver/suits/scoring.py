"""How promising a position looks to a hunt."""

import cython

from cardproof.solver.suits.style import Style

if not cython.compiled:
    from cardproof.solver.search.intrinsics import bit, count, number, word
    from cardproof.solver.suits.games import SuitsGame
    from cardproof.solver.suits.packing import (
        HIGH_SUITS,
        HIGHEST,
        LANE,
        LOW_SUITS,
        RANKS,
        higher_cards,
        piles_needed,
        redeals_made,
        reserve_size,
        tally,
        talon_size,
        waste_size,
    )


class Scorer:
    def __init__(self, game: "SuitsGame", style: Style) -> None:
        self.game = game
        self.founded, self.lowest_foundation = style.founded, style.lowest_foundation
        self.reserve, self.talon, self.waste = style.reserve, style.talon, style.waste
        self.redeals, self.spaces = style.redeals, style.spaces
        self.piles_needed, self.wraps = style.piles_needed, style.wraps
        self.mixed_links, self.blocked = style.mixed_links, style.blocked
        self.waste_over_lower, self.waste_lowness = style.waste_over_lower, style.waste_lowness
        self.reserve_cards = 0
        for slot in range(self.game.reserve_slots):
            self.reserve_cards |= bit(self.game.reserve[slot])

    def score(self, built: int, low: int, high: int, details: int) -> int:
        tableau, founded, played = built | low, high & ~built, built | low | high
        blocked, over_lower, lowness, slot = word(0), number(0), number(0), number(0)
        for _ in range(waste_size(details) if self.game.is_last_pass(details) else 0):
            while played & bit(self.game.talon[slot]):
                slot += 1
            card = self.game.talon[slot]
            over_lower += blocked & bit(card) != 0
            lowness += RANKS - 1 - card % LANE
            blocked |= higher_cards(bit(card))
            slot += 1
        blocked |= higher_cards(self.reserve_cards & ~played)
        return (
            self.founded * count(founded)
            + self.lowest_foundation * count(tally(founded) >> 3 * LANE)
            + self.reserve * reserve_size(details)
            + self.talon * talon_size(details)
            + self.waste * waste_size(details)
            + self.redeals * redeals_made(details)
            + self.spaces * (self.game.piles - count(low & ~built))
            + self.piles_needed * piles_needed(tableau)
            + self.wraps * count(built & HIGHEST)
            + self.mixed_links * count(built & (low ^ LOW_SUITS | high ^ HIGH_SUITS))
            + self.blocked * count(tableau & blocked)
            + self.waste_over_lower * over_lower
            + self.waste_lowness * (lowness // 4)
        )
