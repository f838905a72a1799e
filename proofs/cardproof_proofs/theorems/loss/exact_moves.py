"""The checker makes each move of the layout game, and its safe cards are safe there."""

from functools import partial

from cardproof_proofs.claims import derived
from cardproof_proofs.kernel import Fact
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.layout_game import Layout, Move, after, allows, has_a_space, is_idle
from cardproof_proofs.loss.loose_game import covers, is_safe
from cardproof_proofs.loss.machine import START, Position
from cardproof_proofs.loss.sets import apart, is_single, within
from cardproof_proofs.tactics import Word, in_each_case, lemma, together, unfold
from cardproof_proofs.theorems.loss import covering
from cardproof_proofs.theorems.loss.safe_layouts import is_sound, raising
from cardproof_proofs.theorems.loss.safe_moves import reserve_facts
from cardproof_spec.logic import And, Bool, Implies, Not, Or


def settled(layout: Layout, lifted: Word) -> Layout:
    return layout.settled(lifted, layout.cards.top)


def _is_exact(layout: Layout) -> Bool:
    return And(START.free == 0, is_sound(layout))


def is_move(layout: Layout, move: Move) -> Bool:
    return And(_is_exact(layout), allows(layout, move), Not(is_idle(layout, move)))


@lemma
def covers_itself(layout: Layout) -> Fact:
    cards = layout.cards.forgetting()
    return unfold(Implies(is_sound(layout), covers(cards, cards)))


@lemma
def the_card_is_listed(layout: Layout, move: Move) -> Fact:
    cards, card = layout.cards.forgetting(), move.card
    is_due = Implies(move.up, within(card, code.due(layout.tableau, layout.founded)))
    return unfold(
        Implies(
            is_move(layout, move),
            And(
                is_single(card),
                is_due,
                Or(within(card, cards.talon), within(card, cards.top | cards.tableau)),
            ),
        ),
        [code.risen.equation(layout.founded, code.in_hand(layout.tableau, layout.founded))],
    )


@derived
def the_checker_makes_each_move(here: Position, move: Move) -> Fact:
    """Among the checker's results for a card is that of each of its moves in the layout game."""
    layout = Layout.of(here)
    result = layout.moved(move)
    leads_in = code.leads_in(Position(*result, here.waste), move.lifted)
    tries = code.keeps_layout_move(here, move.card, move.up)
    meanings = [code.keeps_layout_move, code.keeps_build, has_a_space]
    cases = [move.up, move.onto == 0, move.onto == code.parents(move.card)]
    goal = Implies(And(is_move(layout, move), tries), leads_in)
    arrives = Implies(
        is_move(layout, move), settled(result, move.lifted).equals(after(layout, move))
    )
    return together(in_each_case(cases, goal, partial(unfold, reveal=meanings)), unfold(arrives))


@derived
def a_safe_card_of_the_checker_is_safe_in_a_layout(layout: Layout) -> Fact:
    """The checker's safe card is safe in the layout game, and goes up as it does there."""
    safe = code.safe_card(layout.tableau, layout.founded)
    higher = Layout(*covering.sent_up(layout.cards, safe), layout.across)
    goal = And(
        apart(safe, layout.founded),
        is_safe(layout.cards.forgetting(), safe),
        settled(higher, safe).equals(after(layout, raising(safe))),
    )
    return unfold(Implies(And(_is_exact(layout), safe != 0), goal), reserve_facts(layout.cards))
