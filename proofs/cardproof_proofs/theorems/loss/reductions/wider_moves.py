"""The wider safe move: a card that nothing needs may go up whenever the play would place it.

Such a card becomes one of the `EAGER` ones. Its parents are then not needed for its sake either.
"""

from functools import partial

from cardproof_proofs.canfield.symbols import MOVES_PLAYED
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import lemma, prove, together, unfold
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss import loose_game
from cardproof_proofs.loss.following import EAGER, rises_at
from cardproof_proofs.loss.layout_game import (
    Layout,
    Move,
    after,
    allows,
    follows_exactly,
    is_idle,
    is_sound,
    move_at,
    raising,
)
from cardproof_proofs.loss.loose_game import is_safe, willing, willing_once
from cardproof_proofs.loss.sets import meets, within
from cardproof_proofs.theorems.loss.layout.loosening import (
    each_move_is_a_move_of_the_loose_game,
    what_following_exactly_needs,
)
from cardproof_proofs.theorems.loss.reductions.safe_moves import (
    an_unneeded_card_may_go_up,
    are_unneeded,
    can_go_up,
    is_eager,
    no_move_needs_them,
)
from cardproof_proofs.theorems.loss.tables.first_piles import reserve_facts
from cardproof_spec.logic import And, Implies, Int, Not, Or


@lemma
def _may_go_up_instead(layout: Layout, cards: Word, move: Move) -> Fact:
    """If a sound layout allows the placing of a card that is unneeded and not eager, it allows the
    card to go up instead, with the same result as placing it and then sending it up.
    """
    card, placed, instead = move.card, after(layout, move), move._replace(up=True)
    given = And(
        is_sound(layout),
        are_unneeded(layout, cards),
        allows(layout, move),
        is_eager(move),
        Not(move.up),
        meets(card, cards),
    )
    is_new = Not(is_idle(layout, move))
    goals = (
        allows(layout, instead),
        Implies(Not(is_new), after(layout, instead).equals(placed)),
        Implies(is_new, can_go_up(placed, card)),
        Implies(is_new, after(layout, instead).equals(after(placed, raising(card)))),
    )
    proof = partial(unfold, by=reserve_facts(layout.cards, 2))
    return together(*(proof(Implies(given, goal)) for goal in goals))


@derived
def unneeded_cards_may_be_eager(layout: Layout, cards: Word, time: Int) -> Fact:
    """The play can still be followed if cards that nothing needs go up whenever it moves them."""
    more = EAGER | cards
    move, eager_move = move_at(time), move_at(time)._replace(up=rises_at(time, eager=more))
    given = And(follows_exactly(layout, time), are_unneeded(layout, cards))
    return prove(
        Implies(given, follows_exactly(layout, time, eager=more)),
        [
            *(what_following_exactly_needs(layout, time, eager=each) for each in (EAGER, more)),
            *(rises_at.equation(time, eager=each) for each in (EAGER, more)),
            _may_go_up_instead(layout, cards, move),
            an_unneeded_card_may_go_up(after(layout, move), move.card, time + 1),
            no_move_needs_them(layout, cards, eager_move),
        ],
        measure=[MOVES_PLAYED - time],
        given=[
            # the rest of the play, after the move as it is made with these cards eager
            {layout: after(layout, eager_move), time: time + 1},
        ],
    )


def more_eager(layout: Layout) -> Word:
    return EAGER | willing(layout.cards)


@lemma
def willing_cards_may_be_eager(layout: Layout, time: Int) -> Fact:
    """A layout that follows the play exactly still does once its willing cards are eager too."""
    first, second = willing_once(layout.cards, layout.founded), willing(layout.cards)
    between = EAGER | first
    layers = And(
        are_unneeded(layout, first),
        are_unneeded(layout, second, eager=between),
        between | second == more_eager(layout),
    )
    return prove(
        Implies(
            follows_exactly(layout, time), follows_exactly(layout, time, eager=more_eager(layout))
        ),
        [
            what_following_exactly_needs(layout, time),
            unfold(Implies(is_sound(layout), layers)),
            unneeded_cards_may_be_eager(layout, first, time),
            unneeded_cards_may_be_eager(layout, second, time, eager=between),
        ],
    )


@derived
def a_safe_card_loses_nothing(layout: Layout, safe: Word, time: Int) -> Fact:
    """If the play can be followed from a layout, it can be once a safe card, or none, is up."""
    ahead, more, cards = after(layout, raising(safe)), more_eager(layout), layout.cards.forgetting()
    is_up = within(safe, layout.founded)
    given = And(is_sound(layout), is_safe(cards, safe))
    arrives = ahead.cards.forgetting().equals(
        loose_game.after(cards, safe, True).unless(is_up, cards)
    )
    return prove(
        Implies(
            And(follows_exactly(layout, time), Or(is_up, is_safe(cards, safe))),
            And(follows_exactly(ahead, time, eager=more), arrives),
        ),
        [
            what_following_exactly_needs(layout, time),
            willing_cards_may_be_eager(layout, time),
            unfold(Implies(is_up, ahead.equals(layout))),
            unfold(
                Implies(
                    given, And(can_go_up(layout, safe, eager=more), allows(layout, raising(safe)))
                )
            ),
            each_move_is_a_move_of_the_loose_game(layout, raising(safe)),
            an_unneeded_card_may_go_up(layout, safe, time, eager=more),
        ],
    )
