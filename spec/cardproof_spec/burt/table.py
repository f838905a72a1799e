"""The rules in force, the state of a game, and the actions that change it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Final

from cardproof_spec.burt.cards import EMPTY_HAND, PACK_SIZE, Hand
from cardproof_spec.logic import And, Bool, If, Iff, Int, Or

OPENING_BANK: Final = 100_000
TABLE_LIMIT: Final = 10_000

# Phases. SHOWDOWN lasts for no time: a step that reaches it goes on to settle the hand.
BETTING, DEALING, CHOOSING, PLAYER_DRAWS, COMPUTER_DRAWS, OVER, SHOWDOWN = range(7)

# Kinds of action.
BET, DEAL, DRAW, STAND = range(4)


@dataclass(frozen=True)
class Rules:
    fair: Bool
    """Otherwise `original`."""
    reshuffle_after: Int = 45


FAIR: Final = Rules(fair=True)
ORIGINAL: Final = Rules(fair=False)


@dataclass(frozen=True)
class Action:
    kind: Int
    what: Int = 0
    """The amount of a bet, or the card dealt."""


@dataclass(frozen=True)
class Table:
    """The defaults are a new game."""

    phase: Int = BETTING
    player_bank: Int = OPENING_BANK
    computer_bank: Int = OPENING_BANK
    stake: Int = 0
    player: Hand = EMPTY_HAND
    computer: Hand = EMPTY_HAND
    used: tuple[Bool, ...] = (False,) * PACK_SIZE
    """For each card, whether it has been dealt since the last shuffle."""
    shuffles: Int = 0

    @cached_property
    def cards_used(self) -> Int:
        return sum(If(is_used, 1, 0) for is_used in self.used)

    def has_used(self, card: Int) -> Bool:
        return Or(*(And(card == each, is_used) for each, is_used in enumerate(self.used)))

    @property
    def needs_card(self) -> Bool:
        return Or(*(self.phase == phase for phase in (DEALING, PLAYER_DRAWS, COMPUTER_DRAWS)))


def same_hand(left: Hand, right: Hand) -> Bool:
    return len(left) == len(right) and And(*(a == b for a, b in zip(left, right, strict=True)))


def same_table(left: Table, right: Table) -> Bool:
    return And(
        left.phase == right.phase,
        left.player_bank == right.player_bank,
        left.computer_bank == right.computer_bank,
        left.stake == right.stake,
        same_hand(left.player, right.player),
        same_hand(left.computer, right.computer),
        *map(Iff, left.used, right.used),
        left.shuffles == right.shuffles,
    )
