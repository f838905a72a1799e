"""The four kinds of move: what each requires, and what it does."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import TypeAlias

from cardproof_spec.canfield.cards import height, is_card, rank, suit
from cardproof_spec.canfield.rules import Rules, has_pile, may_redeal, stacks
from cardproof_spec.canfield.table import (
    RESERVE,
    TALON,
    Table,
    foundation_of,
    is_foundation,
    is_tableau,
    transfer,
)
from cardproof_spec.logic import And, Bool, If, Implies, Int, Min, Not, Or


class Law(Enum):
    STOCK_HAS_CARDS = "a deal needs a card in the stock"
    PASSES_REMAIN = "the last pass is not redealt"
    STOCK_IS_SPENT = "a redeal waits until the stock is empty"
    WASTE_HAS_CARDS = "a redeal needs a card in the waste"
    IN_PLAY = "only tableau cards, the reserve's and waste's tops, and cards taken back are played"
    UNCOVERED = "a card goes to a foundation alone"
    BUILDS_UP = "foundations build up in suit from the base"
    PILE_EXISTS = "a card goes only to a pile that the rules have"
    CHANGES_PILE = "a card moves to another pile"
    MOVABLE_GROUP = "the rules say which part of a pile may move"
    SPACE_TAKES_TABLEAU = "the rules say whether tableau cards may go into a space"
    CHANGES_SOMETHING = "a whole pile does not go into a space"
    BUILDS_DOWN = "the tableau builds down in the suits that the rules allow"


@dataclass(frozen=True)
class Deal:
    def requires(self, rules: Rules, table: Table) -> dict[Law, Bool]:
        return {Law.STOCK_HAS_CARDS: table.stock > 0}

    def after(self, rules: Rules, table: Table) -> Table:
        return replace(table, waste=table.waste + Min(rules.draw, table.stock))


@dataclass(frozen=True)
class Redeal:
    def requires(self, rules: Rules, table: Table) -> dict[Law, Bool]:
        return {
            Law.PASSES_REMAIN: may_redeal(rules, table.redeals),
            Law.STOCK_IS_SPENT: table.stock == 0,
            Law.WASTE_HAS_CARDS: table.waste > 0,
        }

    def after(self, rules: Rules, table: Table) -> Table:
        return replace(table, waste=0, redeals=table.redeals + If(rules.limits_passes, 1, 0))


@dataclass(frozen=True)
class ToFoundation:
    card: Int

    def requires(self, rules: Rules, table: Table) -> dict[Law, Bool]:
        foundation = foundation_of(suit(self.card))
        return {
            Law.IN_PLAY: is_in_play(table, self.card),
            Law.UNCOVERED: table.is_on_top(self.card),
            Law.BUILDS_UP: height(rank(self.card), table.base) == table.length(foundation),
        }

    def after(self, rules: Rules, table: Table) -> Table:
        return _carry(rules, table, self.card, foundation_of(suit(self.card)))


@dataclass(frozen=True)
class ToTableau:
    """A card, with any that lie on it, goes to a tableau zone."""

    card: Int
    target: Int

    def requires(self, rules: Rules, table: Table) -> dict[Law, Bool]:
        source, slot = table.place(self.card)
        from_tableau, whole_pile = is_tableau(source), slot == 0
        to_space = table.length(self.target) == 0
        top_card_may_go = And(rules.top_card_moves, table.is_on_top(self.card))
        is_over_base = And(is_foundation(source), slot > 0)
        comes_back = And(rules.take_back, is_over_base, table.is_on_top(self.card))
        return {
            Law.IN_PLAY: Or(is_in_play(table, self.card), comes_back),
            Law.PILE_EXISTS: has_pile(rules, self.target),
            Law.CHANGES_PILE: source != self.target,
            Law.MOVABLE_GROUP: Implies(
                from_tableau, Or(whole_pile, top_card_may_go, rules.any_run_moves)
            ),
            Law.SPACE_TAKES_TABLEAU: Implies(And(from_tableau, to_space), rules.tableau_to_space),
            Law.CHANGES_SOMETHING: Not(And(from_tableau, whole_pile, to_space)),
            Law.BUILDS_DOWN: Or(
                to_space, stacks(rules, table.base, self.card, table.top(self.target))
            ),
        }

    def after(self, rules: Rules, table: Table) -> Table:
        return _carry(rules, table, self.card, self.target)


CardMove: TypeAlias = ToFoundation | ToTableau
Move: TypeAlias = Deal | Redeal | CardMove


def is_well_formed(move: Move) -> Bool:
    if isinstance(move, ToTableau):
        return And(is_card(move.card), is_tableau(move.target))
    return is_card(move.card) if isinstance(move, ToFoundation) else True


def is_legal(rules: Rules, table: Table, move: Move) -> Bool:
    return And(is_well_formed(move), *move.requires(rules, table).values())


def is_in_play(table: Table, card: Int) -> Bool:
    zone, _ = table.place(card)
    return Or(is_tableau(zone), And(Or(zone == RESERVE, zone == TALON), table.is_on_top(card)))


def _carry(rules: Rules, table: Table, card: Int, target: Int) -> Table:
    """Move a card and those on it. If that makes a space, the reserve may have to fill it."""
    source, slot = table.place(card)
    count = If(is_tableau(source), table.length(source) - slot, 1)
    moved = transfer(table, source, slot, count, target)
    reserve = table.length(RESERVE)
    fills = And(rules.autofill, is_tableau(source), slot == 0, reserve > 0)
    return transfer(moved, RESERVE, reserve - 1, If(fills, 1, 0), source)
