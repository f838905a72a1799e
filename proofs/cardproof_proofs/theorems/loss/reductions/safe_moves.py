"""Putting up a card that nothing needs loses nothing: the layout is then one card ahead."""

from functools import partial

from cardproof_proofs.canfield.symbols import MOVES_PLAYED
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import definition, in_each_case, lemma, prove, together, unfold
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.following import EAGER, rises_at
from cardproof_proofs.loss.layout_game import (
    Layout,
    Move,
    after,
    after_with_top,
    allows,
    follows_exactly,
    has_a_space,
    is_idle,
    is_in_its_pile,
    is_laid_out,
    is_sound,
    move_at,
    raising,
)
from cardproof_proofs.loss.loose_game import Cards, at_most_four, builders, is_in_order
from cardproof_proofs.loss.machine import START
from cardproof_proofs.loss.sets import (
    apart,
    are_undivided,
    at_most_one,
    is_single,
    meets,
    when,
    within,
)
from cardproof_proofs.theorems.loss.layout import loads
from cardproof_proofs.theorems.loss.layout.loosening import what_following_exactly_needs
from cardproof_proofs.theorems.loss.tables import counting
from cardproof_proofs.theorems.loss.tables.first_piles import reserve_facts
from cardproof_spec.logic import And, Bool, Either, Implies, Int, Not, Or


def is_eager(move: Move) -> Bool:
    return Or(move.up, apart(move.card, EAGER))


@definition
def are_unneeded(layout: Layout, cards: Word) -> Bool:
    """They are up or next to go, nothing lies on them, and nothing will be built on them."""
    return And(
        within(cards, layout.founded | code.next_up(layout.founded)),
        apart(cards, layout.covered),
        within(builders(cards), layout.founded | EAGER),
    )


@definition
def can_go_up(layout: Layout, safe: Word) -> Bool:
    at_hand = layout.tableau | layout.cards.top | START.free & ~layout.founded
    return And(is_single(safe), within(safe, at_hand), are_unneeded(layout, safe))


def _has_safe(layout: Layout, safe: Word) -> Bool:
    return And(is_sound(layout), can_go_up(layout, safe))


@lemma
def no_move_needs_them(layout: Layout, cards: Word, move: Move) -> Fact:
    """In a sound layout, unneeded cards stay so after an allowed move that places no eager card."""
    given = And(is_sound(layout), allows(layout, move), is_eager(move), are_unneeded(layout, cards))
    return in_each_case(
        [move.up],
        Implies(given, are_unneeded(after(layout, move), cards)),
        partial(unfold, by=reserve_facts(layout.cards)),
    )


def _second(layout: Layout) -> Word:
    return code.reserve_top(layout.cards.waiting & ~layout.cards.top)


def _next_top(layout: Layout, move: Move) -> Word:
    fills = And(START.autofill, meets(move.lifted, layout.bottoms))
    takes_it = And(Or(fills, meets(move.card, layout.cards.top)), Not(is_idle(layout, move)))
    return when(takes_it, _second(layout), layout.cards.top)


@lemma
def _the_top_moves_on(layout: Layout, move: Move) -> Fact:
    """In a sound layout, a move of a card that is not under the reserve's top uncovers the
    reserve's second card if it plays the top or has a space filled, and otherwise leaves the top as
    it is.
    """
    given = And(
        is_sound(layout),
        at_most_one(move.card),
        apart(move.card, layout.cards.waiting & ~layout.cards.top),
    )
    return unfold(
        Implies(given, after(layout, move).cards.top == _next_top(layout, move)),
        reserve_facts(layout.cards, 2),
    )


@lemma
def _leaves_the_same_spaces(layout: Layout, safe: Word) -> Fact:
    """When a sound layout raises a card that can go up, it keeps any space that it had, has none
    while the reserve fills them, and still has at most four piles.
    """
    ahead, top = after(layout, raising(safe)), layout.cards.top
    fewer, keeps = layout.bottoms & ~safe, layout.cards.keeps_bottoms
    swaps = And(
        meets(safe, layout.bottoms), is_single(safe), is_single(top), apart(top, layout.bottoms)
    )
    shape = Either(
        keeps,
        Or(ahead.bottoms == layout.bottoms, And(swaps, ahead.bottoms == fewer | top)),
        And(ahead.bottoms == fewer, Not(ahead.cards.keeps_bottoms)),
    )
    has, had = has_a_space(ahead.bottoms), has_a_space(layout.bottoms)
    return prove(
        Implies(
            _has_safe(layout, safe),
            And(
                Implies(had, has),
                Implies(ahead.cards.keeps_bottoms, Not(has)),
                at_most_four(ahead.bottoms),
            ),
        ),
        [
            unfold(Implies(_has_safe(layout, safe), shape), reserve_facts(layout.cards)),
            is_laid_out.equation(layout),
            *map(has_a_space.equation, (layout.bottoms, ahead.bottoms)),
            *map(at_most_four.equation, (layout.bottoms, ahead.bottoms)),
            counting.a_part_is_no_larger(fewer, layout.bottoms),
            counting.one_more(fewer, safe, layout.bottoms),
            counting.one_more(fewer, top, fewer | top),
        ],
    )


@lemma
def _leaves_a_layout(layout: Layout, safe: Word) -> Fact:
    """When a sound layout raises a card that can go up, it stays sound, and keeps its dealt cards
    and the cards that are up.
    """
    ahead = after(layout, raising(safe))
    goals = (
        is_laid_out(ahead),
        is_in_order(ahead.cards.forgetting()),
        And(ahead.cards.talon == layout.cards.talon, within(layout.founded, ahead.founded)),
    )
    by = [*reserve_facts(layout.cards, 2), _leaves_the_same_spaces(layout, safe)]
    return together(*(unfold(Implies(_has_safe(layout, safe), goal), by) for goal in goals))


@lemma
def _stays_allowed(layout: Layout, safe: Word, move: Move) -> Fact:
    """When a sound layout raises a card that can go up, it still allows each move that it did which
    places no eager card.
    """
    ahead = after(layout, raising(safe))
    given = And(_has_safe(layout, safe), allows(layout, move), is_eager(move))
    by = reserve_facts(layout.cards)
    fewer = And(
        within(ahead.built, layout.built),
        ahead.across == layout.across & ahead.built,
    )
    no_lower = prove(
        Implies(
            And(given, is_single(move.onto), is_in_its_pile(ahead, move)),
            is_in_its_pile(layout, move),
        ),
        [
            unfold(Implies(given, fewer), by),
            loads.fewer_cards_make_less_load(
                layout.built, layout.across, ahead.built, ahead.across, move.card
            ),
        ],
    )
    by += [
        no_lower,
        _leaves_the_same_spaces(layout, safe),
        _the_top_moves_on(layout, raising(safe)),
    ]
    return in_each_case([move.up], Implies(given, allows(ahead, move)), partial(unfold, by=by))


def _are_two_moves(cards: Cards, safe: Word, card: Word, top: Word, second: Word) -> list[Bool]:
    """All that matters to the order of a safe move and another, given the reserve's top two."""
    lower = cards.waiting & ~top
    return [
        *are_undivided([safe, card, top, second], cards),
        And(safe != 0, apart(safe, cards.founded), apart(safe | card, lower)),
        And(within(top, cards.waiting), (top == 0) == (cards.waiting == 0)),
        And(within(second, lower), (second == 0) == (lower == 0)),
        And(within(cards.bottoms, cards.tableau), apart(cards.tableau, cards.founded)),
    ]


@lemma
def _both_orders_meet(layout: Layout, safe: Word, move: Move) -> Fact:
    """In a sound layout, raising a card that can go up and making an allowed move that places no
    eager card give the same layout in either order.

    If the move raises that very card, it is idle the second time. If not, the card can still go up
    after it.
    """
    given, first = And(_has_safe(layout, safe), allows(layout, move), is_eager(move)), raising(safe)
    ahead, moved = after(layout, first), after(layout, move)
    later = after_with_top(ahead, move, _next_top(layout, first))
    caught_up = after_with_top(moved, first, _next_top(layout, move))
    is_it = And(move.up, move.card == safe)
    proof = partial(unfold, by=reserve_facts(layout.cards, 2))
    top = layout.cards.top
    plain = _are_two_moves(layout.cards, safe, move.card, top, _second(layout))
    finds_a_space = And(apart(move.card, layout.bottoms), Not(layout.cards.keeps_bottoms))
    plain += [
        within(layout.across, layout.built),
        Or(is_idle(layout, move), Not(move.starts_a_pile), finds_a_space),
    ]
    is_safe_still = can_go_up(moved, safe)
    return prove(
        Implies(
            given,
            Either(
                is_it,
                after(ahead, move).equals(moved),
                And(is_safe_still, after(ahead, move).equals(after(moved, first))),
            ),
        ),
        [
            proof(Implies(given, And(at_most_one(safe), at_most_one(move.card)))),
            proof(Implies(And(given, is_it), later.equals(moved))),
            proof(Implies(And(given, Not(is_it)), is_safe_still)),
            *(proof(Implies(given, each)) for each in plain),
            unfold(Implies(And(*plain, Not(is_it)), later.equals(caught_up)), keep=[code.parents]),
            *(_the_top_moves_on(layout, each) for each in (first, move)),
        ],
    )


@derived
def an_unneeded_card_may_go_up(layout: Layout, safe: Word, time: Int) -> Fact:
    """If the play can be followed from a layout, it can be once a card that nothing needs is up."""
    ahead, move = after(layout, raising(safe)), move_at(time)
    given = And(follows_exactly(layout, time), can_go_up(layout, safe))
    return prove(
        Implies(given, follows_exactly(ahead, time)),
        [
            *(what_following_exactly_needs(each, time) for each in (layout, ahead)),
            rises_at.equation(time),
            _leaves_a_layout(layout, safe),
            _stays_allowed(layout, safe, move),
            _both_orders_meet(layout, safe, move),
            counting.a_part_is_no_larger(layout.founded, ahead.founded),
        ],
        measure=[MOVES_PLAYED - time],
        given=[
            # the rest of the play, with the move made first and the card not yet up
            {layout: after(layout, move), time: time + 1},
        ],
    )
