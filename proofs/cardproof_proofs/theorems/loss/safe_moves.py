"""In the loose game, putting a safe card up loses nothing: the position is then one card ahead."""

from cardproof_proofs.canfield.play import MOVES_PLAYED
from cardproof_proofs.claims import derived
from cardproof_proofs.kernel import Fact
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.following import card_at, follows, rises_at, step
from cardproof_proofs.loss.loose_game import (
    Cards,
    after,
    allows,
    at_most_four,
    built_cards_fit,
    has_four_piles,
    has_way,
    is_idle,
    is_in_order,
    is_safe,
    is_valid,
)
from cardproof_proofs.loss.machine import START, size
from cardproof_proofs.loss.sets import (
    ALL,
    EMPTY,
    apart,
    are_undivided,
    at_most_one,
    is_single,
    meets,
    when,
    within,
)
from cardproof_proofs.tactics import TupleDefinition, Word, in_each_case, lemma, prove, unfold
from cardproof_proofs.theorems.loss import counting
from cardproof_proofs.theorems.loss.first_piles import (
    the_piles_share_no_card,
    the_reserve_has_one_top,
)
from cardproof_proofs.theorems.loss.forgetting import (
    counting_allows_what_bottoms_do,
    room_over,
    way_without_bottoms,
)
from cardproof_spec.logic import And, Bool, Either, Implies, Int, Not, Or


def reserve_facts(cards: Cards, depth: int = 1) -> list[Fact]:
    """What is known of the reserve's top, and of that many cards down."""
    facts, waiting = [the_piles_share_no_card()], cards.waiting
    for _ in range(depth):
        facts.append(the_reserve_has_one_top(waiting))
        waiting &= ~code.reserve_top(waiting)
    return facts


@lemma
def swapping_a_bottom(bottoms: Word, card: Word, filler: Word) -> Fact:
    """A bottom that leaves makes room for one more."""
    fewer = bottoms & ~card
    return prove(
        Implies(
            And(
                at_most_four(bottoms),
                is_single(card),
                meets(card, bottoms),
                at_most_one(filler),
                apart(filler, bottoms),
            ),
            And(size(fewer) < 4, at_most_four(fewer), at_most_four(fewer | filler)),
        ),
        [
            counting.one_more(fewer, card, bottoms),
            counting.one_more(fewer, filler, fewer | filler),
            *map(at_most_four.equation, (bottoms, fewer, fewer | filler)),
        ],
    )


def _is_helped(cards: Cards, safe: Word, card: Word, up: Bool) -> Bool:
    """Another card has a way to move, or is the one that will fill the safe card's space."""
    way = has_way(cards.tableau, cards.bottoms, code.wanted_pair(card, up))
    fills = And(card == cards.top, meets(safe, cards.bottoms))
    moves = Either(up, Or(And(meets(card, cards.tableau), way), fills), way)
    return And(is_single(card), within(card, ALL), apart(card, safe | cards.founded), moves)


@lemma
def _with_bottoms(cards: Cards, safe: Word, card: Word, up: Bool) -> Fact:
    ahead, wanted = cards.moved(safe, True).filled(safe), code.wanted_pair(card, up)
    given = And(is_valid(cards), is_safe(cards, safe), cards.bottoms != 0)
    kept = ahead.forgetting()
    over = room_over(ahead.tableau, ahead.bottoms)
    by = reserve_facts(cards)
    return prove(
        Implies(
            given,
            And(
                has_four_piles(kept.tableau, kept.bottoms),
                Implies(
                    _is_helped(cards, safe, card, up), has_way(kept.tableau, kept.bottoms, wanted)
                ),
            ),
        ),
        [
            unfold(
                Implies(
                    given,
                    And(
                        within(ahead.tableau, ALL),
                        ahead.bottoms != 0,
                        built_cards_fit(ahead.tableau, ahead.bottoms),
                    ),
                ),
                by,
            ),
            unfold(
                Implies(given, at_most_four(ahead.bottoms)),
                [*by, swapping_a_bottom(cards.bottoms, safe, cards.top)],
            ),
            unfold(
                Implies(And(given, _is_helped(cards, safe, card, up)), meets(wanted, over)),
                [*by, no_space_with_bottoms(cards.tableau, cards.bottoms)],
            ),
            unfold(Implies(ahead.bottoms != 0, code.room(ahead.tableau, ahead.bottoms) == over)),
            has_way.equation(ahead.tableau, ahead.bottoms, wanted),
            counting_allows_what_bottoms_do(ahead.tableau, ahead.bottoms, wanted),
        ],
    )


@lemma
def no_space_with_bottoms(tableau: Word, bottoms: Word) -> Fact:
    by = [code.has_space.equation(tableau, bottoms)]
    return prove(Implies(bottoms != 0, Not(code.has_space(tableau, bottoms))), by)


@lemma
def _by_counts(cards: Cards, safe: Word, card: Word, up: Bool) -> Fact:
    tableau, wanted = cards.tableau & ~safe, code.wanted_pair(card, up)
    given = And(is_valid(cards), is_safe(cards, safe), cards.bottoms == 0)
    before, later = code.pile_starts(cards.tableau), code.pile_starts(tableau)
    is_other = And(
        is_single(card), apart(card, safe | cards.founded), Implies(up, meets(card, cards.tableau))
    )
    has_room = And(is_other, within(card, ALL), meets(wanted, code.room(cards.tableau, EMPTY)))
    return prove(
        Implies(
            given,
            And(
                at_most_four(later),
                Implies(_is_helped(cards, safe, card, up), has_way(tableau, EMPTY, wanted)),
            ),
        ),
        [
            unfold(
                Implies(given, And(within(later, before), at_most_four(before))),
                reserve_facts(cards),
            ),
            unfold(
                Implies(And(given, has_room), meets(wanted, code.room(tableau, EMPTY))),
                reserve_facts(cards),
            ),
            counting.a_part_is_no_larger(later, before),
            *map(at_most_four.equation, (before, later)),
            *(way_without_bottoms(each, wanted) for each in (cards.tableau, tableau)),
        ],
    )


@derived
def a_safe_card_leaves_every_way_open(cards: Cards, safe: Word, card: Word, up: Bool) -> Fact:
    """Once a safe card is up the position is valid, and every other card keeps its way to move."""
    ahead, given = after(cards, safe, True), And(is_valid(cards), is_safe(cards, safe))
    settled = cards.moved(safe, True).settled(safe)
    plain = Cards(cards.tableau & ~safe, cards.founded | safe, EMPTY)
    way = has_way(ahead.tableau, ahead.bottoms, code.wanted_pair(card, up))
    by = reserve_facts(cards, 2)
    return prove(
        Implies(given, And(is_valid(ahead), Implies(_is_helped(cards, safe, card, up), way))),
        [
            unfold(
                Implies(
                    given,
                    And(ahead.equals(settled), Implies(cards.bottoms == 0, ahead.equals(plain))),
                ),
                by,
            ),
            unfold(Implies(given, is_in_order(ahead)), by),
            is_valid.equation(ahead),
            _with_bottoms(cards, safe, card, up),
            _by_counts(cards, safe, card, up),
        ],
    )


@TupleDefinition
def _after_with_top(cards: Cards, card: Word, up: Bool, top: Word) -> Cards:
    moved, filler = (
        cards.moved(card, up),
        when(And(START.autofill, meets(card, cards.bottoms)), top),
    )
    filled = Cards(moved.tableau | filler, moved.founded, moved.bottoms & ~card | filler)
    return filled.forgetting().unless(is_idle(cards, card, up), cards)


@lemma
def _only_the_top_matters(cards: Cards, card: Word, up: Bool, top: Word) -> Fact:
    given = And(within(cards.bottoms, cards.tableau), at_most_one(card), top == cards.top)
    return unfold(
        Implies(given, after(cards, card, up).equals(_after_with_top(cards, card, up, top)))
    )


def are_two_moves(cards: Cards, safe: Word, card: Word, top: Word, second: Word) -> list[Bool]:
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
def _both_orders_meet(cards: Cards, safe: Word, card: Word, up: Bool) -> Fact:
    """With the reserve's top two cards named, Z3 need not work out which top is which."""
    given = And(
        is_in_order(cards),
        is_safe(cards, safe),
        allows(cards, card, up),
        Not(And(up, card == safe)),
    )
    second = code.reserve_top(cards.waiting & ~cards.top)
    by, keep, ends, facts = reserve_facts(cards, 2), [has_way, code.wanted_pair], [], []
    for one, other in ((safe, True), (card, up)), ((card, up), (safe, True)):
        between = after(cards, *one)
        takes_the_top = And(meets(one[0], cards.top | cards.bottoms), Not(is_idle(cards, *one)))
        top = when(takes_the_top, second, cards.top)
        ready = And(
            at_most_one(one[0]), within(between.bottoms, between.tableau), between.top == top
        )
        ends.append(_after_with_top(_after_with_top(cards, *one, cards.top), *other, top))
        facts += [
            unfold(Implies(given, ready), by, keep=keep),
            _only_the_top_matters(cards, *one, cards.top),
            _only_the_top_matters(between, *other, top),
        ]
    plain = are_two_moves(cards, safe, card, cards.top, second)
    plain += [(cards.bottoms != 0) == cards.keeps_bottoms, Not(And(up, card == safe))]
    facts += [unfold(Implies(given, each), by, keep=keep) for each in plain]
    cases = [up, meets(card, cards.bottoms), meets(safe, cards.bottoms)]
    same = in_each_case(cases, Implies(And(*plain), ends[0].equals(ends[1])), unfold)
    goal = after(after(cards, safe, True), card, up).equals(
        after(after(cards, card, up), safe, True)
    )
    return prove(Implies(given, goal), [*facts, same])


@derived
def a_safe_card_commutes_with_any_move(cards: Cards, safe: Word, card: Word, up: Bool) -> Fact:
    """Any move can still be made once a safe card is up, and both orders lead to one position."""
    ahead, moved = after(cards, safe, True), after(cards, card, up)
    given = And(is_in_order(cards), is_safe(cards, safe), allows(cards, card, up))
    way = has_way(ahead.tableau, ahead.bottoms, code.wanted_pair(card, up))
    is_open = Implies(_is_helped(cards, safe, card, up), way)
    later = after(ahead, card, up)
    is_it = And(up, card == safe)
    goals = (
        Implies(is_open, allows(ahead, card, up)),
        Implies(is_it, later.equals(moved)),
        Implies(Not(is_it), is_safe(moved, safe)),
    )
    by = reserve_facts(cards, 3)
    parts = [unfold(Implies(given, goal), by, keep=[has_way, code.wanted_pair]) for goal in goals]
    meet = Implies(Not(is_it), later.equals(after(moved, safe, True)))
    parts.append(_both_orders_meet(cards, safe, card, up))
    return prove(
        Implies(
            And(is_valid(cards), is_safe(cards, safe), allows(cards, card, up)),
            And(allows(ahead, card, up), *goals[1:], meet),
        ),
        [
            *parts,
            is_valid.equation(cards),
            a_safe_card_leaves_every_way_open(cards, safe, card, up),
        ],
    )


@derived
def a_safe_card_loses_nothing(cards: Cards, safe: Word, time: Int) -> Fact:
    """If the play can be followed from a position, it can be once a safe card is up."""
    ahead, card, up = after(cards, safe, True), card_at(time), rises_at(time)
    given = And(is_valid(cards), is_safe(cards, safe))
    return prove(
        Implies(And(follows(cards, time), is_safe(cards, safe)), follows(ahead, time)),
        [
            *(follows.equation(each, time) for each in (cards, ahead)),
            a_safe_card_leaves_every_way_open(cards, safe, card, up),
            a_safe_card_commutes_with_any_move(cards, safe, card, up),
            unfold(
                Implies(
                    given, And(ahead.talon == cards.talon, within(cards.founded, ahead.founded))
                ),
                reserve_facts(cards, 2),
            ),
            counting.a_part_is_no_larger(cards.founded, ahead.founded),
        ],
        measure=[MOVES_PLAYED - time],
        given=[{cards: step(cards, time), time: time + 1}],
    )


@lemma
def a_move_plays_one_card(cards: Cards, card: Word, up: Bool) -> Fact:
    moved, takes = after(cards, card, up), meets(card, cards.talon)
    takes_the_top = And(
        moved.waiting == cards.waiting & ~cards.top,
        cards.top != 0,
        Not(takes),
        within(cards.top, moved.played),
    )
    return unfold(
        Implies(
            And(is_valid(cards), allows(cards, card, up)),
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
