"""What holds of every table that play can reach."""

from itertools import combinations
from typing import Final

from cardproof_spec.burt.cards import NO_CARD, holds, size, total
from cardproof_spec.burt.table import (
    BETTING,
    CHOOSING,
    COMPUTER_DRAWS,
    DEALING,
    OPENING_BANK,
    OVER,
    PLAYER_DRAWS,
    TABLE_LIMIT,
    Rules,
    Table,
)
from cardproof_spec.logic import And, Between, Bool, Iff, Implies, Min, Not, Or

LONGEST_HAND: Final = 6

SHAPES: Final = (
    (BETTING, 0, 0),
    (DEALING, 0, 0),
    (DEALING, 1, 0),
    (DEALING, 2, 0),
    (DEALING, 2, 1),
    (CHOOSING, 2, 2),
    (PLAYER_DRAWS, 2, 2),
    (COMPUTER_DRAWS, 2, 2),
    (COMPUTER_DRAWS, 3, 2),
    (OVER, 0, 0),
)
"""Each phase, with how many cards the player and the computer can hold in it."""


def has_shape(table: Table, phase: int, player: int, computer: int) -> Bool:
    return And(table.phase == phase, holds(table.player, player), holds(table.computer, computer))


def of_hands(table: Table) -> dict[str, Bool]:
    return {
        "the hands fit the phase": Or(*(has_shape(table, *shape) for shape in SHAPES)),
        "a computer that draws is behind": Implies(
            table.phase == COMPUTER_DRAWS, total(table.computer) < total(table.player)
        ),
    }


def of_money(rules: Rules, table: Table) -> dict[str, Bool]:
    poorer = Min(table.player_bank, table.computer_bank)
    between_hands = Or(table.phase == BETTING, table.phase == OVER)
    return {
        "the money is all there": table.player_bank + table.computer_bank == 2 * OPENING_BANK,
        "nothing is staked between hands": Implies(between_hands, table.stake == 0),
        "fair: no debts": Implies(rules.fair, poorer >= 0),
        "fair: over when broke": Implies(rules.fair, Iff(table.phase == OVER, poorer == 0)),
        "fair: the stake is covered": Implies(
            And(rules.fair, Not(between_hands)), Between(1, table.stake, Min(TABLE_LIMIT, poorer))
        ),
    }


def of_cards(table: Table) -> dict[str, Bool]:
    held = (*table.player, *table.computer)
    return {
        "held cards are out of the pack": And(
            *(Or(card == NO_CARD, table.has_used(card)) for card in held)
        ),
        "no card is held twice": And(*(Or(a == NO_CARD, a != b) for a, b in combinations(held, 2))),
    }


def of_pack(rules: Rules, table: Table) -> dict[str, Bool]:
    earlier = table.cards_used - size(table.player) - size(table.computer)
    return {
        "a hand starts within the threshold": Implies(
            table.phase != OVER, earlier <= rules.reshuffle_after
        ),
        "the last hand adds six at most": earlier <= rules.reshuffle_after + LONGEST_HAND,
    }


def invariant(rules: Rules, table: Table) -> dict[str, Bool]:
    return of_hands(table) | of_money(rules, table) | of_cards(table) | of_pack(rules, table)
