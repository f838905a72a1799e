"""In the layout game too, putting a safe card up loses nothing."""

from functools import partial

from cardproof_proofs.canfield.play import MOVES_PLAYED
from cardproof_proofs.claims import derived
from cardproof_proofs.kernel import Fact
from cardproof_proofs.loss import loose_game
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.following import follows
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
    move_at,
)
from cardproof_proofs.loss.loose_game import at_most_four, is_in_order, is_safe, is_valid
from cardproof_proofs.loss.machine import START
from cardproof_proofs.loss.sets import (
    EMPTY,
    apart,
    at_most_one,
    is_single,
    meets,
    when,
    within,
)
from cardproof_proofs.tactics import Word, in_each_case, lemma, prove, together, unfold
from cardproof_proofs.theorems.loss import counting, loads
from cardproof_proofs.theorems.loss.safe_moves import (
    a_safe_card_loses_nothing,
    are_two_moves,
    reserve_facts,
)
from cardproof_spec.logic import And, Bool, Either, Implies, Int, Not, Or


def raising(safe: Word) -> Move:
    return Move(safe, True, EMPTY)


def is_sound(layout: Layout) -> Bool:
    return And(is_laid_out(layout), is_in_order(layout.cards.forgetting()))


def _has_safe(layout: Layout, safe: Word) -> Bool:
    return And(is_sound(layout), is_safe(layout.cards.forgetting(), safe))


def _second(layout: Layout) -> Word:
    return code.reserve_top(layout.cards.waiting & ~layout.cards.top)


def _next_top(layout: Layout, move: Move) -> Word:
    fills = And(START.autofill, meets(move.lifted, layout.bottoms))
    takes_it = And(Or(fills, meets(move.card, layout.cards.top)), Not(is_idle(layout, move)))
    return when(takes_it, _second(layout), layout.cards.top)


@lemma
def _the_top_moves_on(layout: Layout, move: Move) -> Fact:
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


@derived
def a_safe_card_leaves_a_layout(layout: Layout, safe: Word) -> Fact:
    """A safe card's going up leaves a layout, whose cards are the loose game's after that move."""
    ahead, cards = after(layout, raising(safe)), layout.cards.forgetting()
    same = ahead.cards.forgetting().equals(loose_game.after(cards, safe, True))
    by = [*reserve_facts(layout.cards, 2), _leaves_the_same_spaces(layout, safe)]
    return together(
        *(unfold(Implies(_has_safe(layout, safe), goal), by) for goal in (same, is_laid_out(ahead)))
    )


@lemma
def _stays_allowed(layout: Layout, safe: Word, move: Move) -> Fact:
    ahead, given = after(layout, raising(safe)), And(_has_safe(layout, safe), allows(layout, move))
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


@lemma
def _both_orders_meet(layout: Layout, safe: Word, move: Move) -> Fact:
    given, first = And(_has_safe(layout, safe), allows(layout, move)), raising(safe)
    ahead, moved = after(layout, first), after(layout, move)
    later = after_with_top(ahead, move, _next_top(layout, first))
    caught_up = after_with_top(moved, first, _next_top(layout, move))
    is_it = And(move.up, move.card == safe)
    proof = partial(unfold, by=reserve_facts(layout.cards, 2))
    top = layout.cards.top
    plain = are_two_moves(layout.cards, safe, move.card, top, _second(layout))
    finds_a_space = And(apart(move.card, layout.bottoms), Not(layout.cards.keeps_bottoms))
    plain += [
        within(layout.across, layout.built),
        Or(is_idle(layout, move), Not(move.starts_a_pile), finds_a_space),
    ]
    is_safe_still = is_safe(moved.cards.forgetting(), safe)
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
def a_safe_card_loses_nothing_in_a_layout(layout: Layout, safe: Word, time: Int) -> Fact:
    """If the play can be followed exactly from a layout, it can be once a safe card is up."""
    ahead, cards, move = after(layout, raising(safe)), layout.cards.forgetting(), move_at(time)
    given = And(follows_exactly(layout, time), is_safe(cards, safe))
    return prove(
        Implies(given, follows_exactly(ahead, time)),
        [
            *(follows_exactly.equation(each, time) for each in (layout, ahead)),
            follows.equation(cards, time),
            is_valid.equation(cards),
            a_safe_card_loses_nothing(cards, safe, time),
            a_safe_card_leaves_a_layout(layout, safe),
            _stays_allowed(layout, safe, move),
            _both_orders_meet(layout, safe, move),
        ],
        measure=[MOVES_PLAYED - time],
        given=[{layout: after(layout, move), time: time + 1}],
    )
