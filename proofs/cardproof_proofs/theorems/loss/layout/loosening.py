"""A layout is a position of the loose game, and a move between layouts is one of its moves."""

from functools import partial

from cardproof_proofs.canfield.symbols import MOVES_PLAYED
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import in_each_case, lemma, prove, together, unfold
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss import loose_game
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.following import follows, talon_at
from cardproof_proofs.loss.layout_game import (
    Layout,
    Move,
    after,
    allows,
    follows_exactly,
    has_a_space,
    is_laid_out,
    is_sound,
    move_at,
)
from cardproof_proofs.loss.loose_game import Cards, built_cards_fit, has_way, is_valid
from cardproof_proofs.loss.machine import START
from cardproof_proofs.loss.sets import ALL, meets, within
from cardproof_proofs.reading.words import size
from cardproof_proofs.theorems.loss.tables.first_piles import reserve_facts
from cardproof_proofs.theorems.loss.twin.forgetting import (
    counting_allows_what_bottoms_do,
    room_over,
)
from cardproof_spec.logic import And, Bool, Either, Implies, Int, Not, Or


@lemma
def _counts_its_piles(layout: Layout, wanted: Word) -> Fact:
    """A sound layout is a valid position of the loose game, and has a way there if a wanted pair
    has a top or the layout has a space.
    """
    cards, tops = layout.cards.forgetting(), layout.tableau & ~layout.covered
    over = room_over(layout.tableau, layout.bottoms)
    fits = And(built_cards_fit(layout.tableau, layout.bottoms), within(code.pairs_of(tops), over))
    is_open = Or(meets(wanted, code.pairs_of(tops)), has_a_space(layout.bottoms))
    way = has_way(cards.tableau, cards.bottoms, wanted)
    return prove(
        Implies(is_sound(layout), And(is_valid(cards), Implies(is_open, way))),
        [
            unfold(Implies(And(is_laid_out(layout), within(layout.tableau, ALL)), fits)),
            unfold(Implies(layout.bottoms != 0, code.room(layout.tableau, layout.bottoms) == over)),
            counting_allows_what_bottoms_do(layout.tableau, layout.bottoms, wanted),
            has_way.equation(layout.tableau, layout.bottoms, wanted),
            has_a_space.equation(layout.bottoms),
            is_laid_out.equation(layout),
            is_valid.equation(cards),
        ],
    )


@derived
def each_move_is_a_move_of_the_loose_game(layout: Layout, move: Move) -> Fact:
    """The loose game allows each move of the layout game, and it leads to the same cards."""
    cards, (card, up, _) = layout.cards.forgetting(), move
    given = And(is_sound(layout), allows(layout, move))
    by = [*reserve_facts(cards), _counts_its_piles(layout, code.wanted_pair(card, up))]
    arrives = loose_game.after(cards, card, up).equals(after(layout, move).cards.forgetting())
    proof = partial(unfold, keep=[has_way, is_valid])
    return together(
        in_each_case(
            [up], Implies(given, loose_game.allows(cards, card, up)), partial(proof, by=by)
        ),
        in_each_case([up], Implies(given, arrives), partial(proof, by=by[:-1])),
    )


@lemma
def what_following_exactly_needs(layout: Layout, time: Int) -> Fact:
    """A layout follows exactly just if it is sound, has the play's dealt cards, and either allows
    the next move and follows exactly after it, or ends the play with too many cards up.

    So no proof need show separately that the loose game follows too.
    """
    cards, move = layout.cards.forgetting(), move_at(time)
    later = after(layout, move)
    goes_on = And(allows(layout, move), follows_exactly(later, time + 1))
    ends = And(time == MOVES_PLAYED, size(layout.founded) > START.at_most)
    is_there = And(is_sound(layout), cards.talon == talon_at(time), time >= 0)
    return prove(
        follows_exactly(layout, time) == And(is_there, Either(time < MOVES_PLAYED, goes_on, ends)),
        [
            follows_exactly.equation(layout, time),
            follows_exactly.equation(later, time + 1),
            follows.equation(cards, time),
            is_valid.equation(cards),
            _counts_its_piles(layout, 0),
            each_move_is_a_move_of_the_loose_game(layout, move),
        ],
    )


@lemma
def a_move_plays_one_card(cards: Cards, card: Word, up: Bool) -> Fact:
    """An allowed move from a valid position keeps the cards that are up, and plays at most one of
    the dealt cards and the reserve: the card that moves, or the reserve's top.
    """
    moved, takes = loose_game.after(cards, card, up), meets(card, cards.talon)
    takes_the_top = And(
        moved.waiting == cards.waiting & ~cards.top,
        cards.top != 0,
        Not(takes),
        within(cards.top, moved.played),
    )
    return unfold(
        Implies(
            And(is_valid(cards), loose_game.allows(cards, card, up)),
            And(
                moved.talon == cards.talon & ~card,
                within(cards.founded, moved.founded),
                Or(moved.waiting == cards.waiting, takes_the_top),
                Implies(takes, within(card, moved.played)),
            ),
        ),
        reserve_facts(cards),
        keep=[has_way],
    )
