"""What it is for a record of the layout game to match a real move."""

from typing import NamedTuple

from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss.cards_at_hand import Match, settled, stands_for
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.layout_game import Layout, Move, after
from cardproof_proofs.loss.machine import Position
from cardproof_proofs.loss.sets import is_single, meets, when, within
from cardproof_spec.logic import And, Bool, Either, Implies, Or


class Answer(NamedTuple):
    """The checker's move of a `card` (none to stay put), its result, and how that matches."""

    card: Word
    tableau: Word
    founded: Word
    bottoms: Word
    across: Word
    moved: Word
    names: Word
    low: Word

    @property
    def result(self) -> Layout:
        return Layout(self.tableau, self.founded, self.bottoms, self.across)

    def unless(self, condition: Bool, other: "Answer") -> "Answer":
        return Answer(*(when(condition, *parts) for parts in zip(other, self, strict=True)))


def is_answered(here: Position, whole: Layout, move: Move, made: Answer) -> Bool:
    """The record stands for the layout after the move, or else a result of the card's does."""
    later = Match(after(whole, move), made.names, made.low)
    matches = And(
        code.leads_in(Position(*made.result, here.waste), made.moved),
        stands_for(settled(made.result, made.moved), later),
    )
    return Either(
        made.card == 0,
        stands_for(Layout.of(here), later),
        Implies(code.keeps_layout_move(here, made.card, move.up), matches),
    )


def is_listed(record: Layout, move: Move, card: Word) -> Bool:
    """The checker tries the card, if any. A dealt card's move is answered by that card."""
    cards, is_due = record.cards, within(card, code.due(record.tableau, record.founded))
    is_ready = And(is_single(card), Implies(move.up, is_due))
    is_near = within(card, cards.top | when(move.up, cards.placed, cards.tableau))
    return Either(
        meets(move.card, cards.talon),
        And(is_ready, card == move.card),
        Or(card == 0, And(is_ready, is_near)),
    )
