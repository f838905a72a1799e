"""Digging's count of piles never rejects a card that the loose game can play."""

import z3

from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import definition, lemma, prove, unfold
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.loose_game import (
    Cards,
    after,
    allows,
    at_most_four,
    built_cards_fit,
    has_way,
    is_unbroken,
    is_valid,
)
from cardproof_proofs.loss.sets import (
    ALL,
    PAIRS,
    apart,
    at_most_one,
    is_single,
    meets,
    when,
    within,
)
from cardproof_proofs.reading.words import EMPTY, size
from cardproof_proofs.theorems.loss.tables import counting
from cardproof_proofs.theorems.loss.tables.first_piles import reserve_facts
from cardproof_proofs.theorems.loss.twin.forgetting import (
    counting_allows_what_bottoms_do,
    room_over,
    way_without_bottoms,
)
from cardproof_spec.logic import And, Bool, Implies, Not, Or


def _pile_starts(filling: Word) -> Word:
    return filling & ~code.children(filling)


@lemma
def _swapping_a_bottom(bottoms: Word, card: Word, filler: Word) -> Fact:
    """If one of at most four bottoms leaves, there are fewer than four, and at most four once
    another card takes its place.
    """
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


@lemma
def _no_space_with_bottoms(tableau: Word, bottoms: Word) -> Fact:
    """While there are bottoms, the twin game has no space."""
    by = [code.has_space.equation(tableau, bottoms)]
    return prove(Implies(bottoms != 0, Not(code.has_space(tableau, bottoms))), by)


@lemma
def _each_run_has_a_pile(allowed: Word, needed: Word, filling: Word) -> Fact:
    """A set of pairs between the needed and the allowed starts no fewer piles than there are runs
    of allowed pairs that hold a needed one, as `run_ends` counts them.

    This is one half of a tally. A pile that ends inside a run is carried up to the run's end.
    """
    given = And(within(needed, filling), within(filling, allowed), within(allowed, PAIRS))
    ends, starts = code.run_ends(allowed, needed), _pile_starts(filling)
    carried = when(allowed != PAIRS, code.carried(allowed, needed) & allowed & ~filling)
    sets = code.children(ends | carried), EMPTY, EMPTY, starts, carried
    plain = And(apart(ends, carried), within(ends | carried, ALL))
    meaning = [code.run_ends.equation(allowed, needed)]
    return prove(
        Implies(given, size(ends) <= size(starts)),
        [
            unfold(Implies(given, And(plain, counting.fewer_in_each_pair(*sets))), meaning),
            counting.fewer_in_each_pair_is_fewer_in_all(*sets),
            counting.children_are_as_many(ends | carried),
            counting.sizes_add_up(ends, carried),
            counting.nothing_has_no_size(),
        ],
    )


@derived
def no_filling_has_fewer_piles(allowed: Word, needed: Word, filling: Word) -> Fact:
    """No tally between the needed and the allowed has fewer piles than the checker counts."""
    given = And(within(needed, filling), within(filling, allowed), within(allowed, ALL))
    levels = [
        [each & PAIRS for each in (allowed, needed, filling)],
        [z3.LShR(each, 26) for each in (allowed, needed, filling)],
    ]
    sets = *(_pile_starts(level[-1]) for level in levels), EMPTY, _pile_starts(filling), EMPTY
    return prove(
        Implies(given, code.fewest_piles(allowed, needed) <= size(_pile_starts(filling))),
        [
            code.fewest_piles.equation(allowed, needed),
            *(_each_run_has_a_pile(*level) for level in levels),
            unfold(Implies(given, counting.fewer_in_each_pair(*sets))),
            counting.fewer_in_each_pair_is_fewer_in_all(*sets),
            counting.nothing_has_no_size(),
        ],
    )


@definition
def _can_take(cards: Cards, card: Word) -> Bool:
    """The card can go up, or be placed, by counts alone."""
    way = has_way(cards.tableau, EMPTY, code.wanted_pair(card, False))
    return And(
        at_most_four(code.pile_starts(cards.tableau)),
        Or(meets(card, code.next_up(cards.founded)), way),
    )


@lemma
def _is_playable(
    tableau: Word, card: Word, may_hold: Word, must_hold: Word, is_blocked: Bool
) -> Fact:
    """The checker calls a card outside `may_hold` playable if some tableau between the two sets
    needs at most four piles and, should the card be blocked, has a way to place it.
    """
    wanted, starts = code.wanted_pair(card, False), code.pile_starts(tableau)
    between = And(
        within(must_hold, tableau),
        within(tableau, may_hold),
        within(may_hold, ALL),
        is_single(card),
        within(card, ALL & ~may_hold),
    )
    given = And(between, at_most_four(starts), Implies(is_blocked, has_way(tableau, EMPTY, wanted)))
    allowed, needed, filling = map(code.tally, (may_hold, must_hold, tableau))
    pair = code.pairs_of(card)
    parent = code.parents(pair)
    bounds = (
        (allowed, needed),
        (allowed & ~code.both_twins(pair), needed | parent),
        (allowed, needed | code.both_twins(parent)),
    )
    fits = [
        And(within(least, filling), within(filling, most), within(most, ALL))
        for most, least in bounds
    ]
    has_room = meets(wanted, code.room(tableau, EMPTY))
    return prove(
        Implies(given, code.is_playable(card, may_hold, must_hold, is_blocked)),
        [
            code.is_playable.equation(card, may_hold, must_hold, is_blocked),
            *(code.fits.equation(*each) for each in bounds[1:]),
            *(no_filling_has_fewer_piles(*each, filling) for each in bounds),
            unfold(Implies(between, And(fits[0], within(_pile_starts(filling), starts)))),
            unfold(Implies(And(between, has_room), Or(*fits[1:]))),
            counting.a_part_is_no_larger(_pile_starts(filling), starts),
            at_most_four.equation(starts),
            way_without_bottoms(tableau, wanted),
        ],
    )


def _as_it_is_played(cards: Cards, card: Word, up: Bool) -> Cards:
    """The position at the moment when a move takes a card from the reserve or the talon."""
    return cards.unless(
        meets(card, cards.bottoms), cards.moved(card, up)._replace(bottoms=cards.bottoms & ~card)
    )


def is_played_by(cards: Cards, card: Word, up: Bool, played: Word) -> Bool:
    return And(is_single(played), within(played, after(cards, card, up).played & ~cards.played))


@lemma
def _a_played_card_was_taken(cards: Cards, card: Word, up: Bool, played: Word) -> Fact:
    """If an allowed move from a valid position plays a new card, then at that moment the tableau
    needs at most four piles, and by counts alone the card can go up or be placed.
    """
    then, wanted = _as_it_is_played(cards, card, up), code.wanted_pair(played, False)
    given = And(is_valid(cards), allows(cards, card, up), is_played_by(cards, card, up, played))
    is_filler, keeps = meets(card, cards.bottoms), cards.bottoms != 0
    by = [*reserve_facts(cards), _no_space_with_bottoms(cards.tableau, cards.bottoms)]
    fits = And(
        within(then.tableau, ALL),
        built_cards_fit(then.tableau, then.bottoms),
        at_most_four(cards.bottoms),
    )
    is_next, has_room = (
        meets(played, code.next_up(then.founded)),
        meets(wanted, room_over(then.tableau, then.bottoms)),
    )
    plain = And(
        at_most_four(code.pile_starts(then.tableau)),
        Or(is_next, has_way(then.tableau, EMPTY, wanted)),
    )
    return prove(
        Implies(given, _can_take(then, played)),
        [
            _can_take.equation(then, played),
            unfold(Implies(And(given, keeps), And(fits, Implies(is_filler, is_single(card)))), by),
            unfold(Implies(And(given, keeps), Or(is_filler, is_next, has_room)), by),
            unfold(
                Implies(And(given, Not(keeps)), plain),
                by,
                keep=[has_way, code.pile_starts, code.wanted_pair],
            ),
            _swapping_a_bottom(cards.bottoms, card, EMPTY),
            counting_allows_what_bottoms_do(then.tableau, then.bottoms, wanted),
        ],
    )


@derived
def a_card_that_is_played_is_playable(
    cards: Cards, card: Word, up: Bool, played: Word, founded: Word, hidden: Word, unsure: Word
) -> Fact:
    """Digging passes any card that a move plays, if all unplayed cards are hidden or unsure."""
    then, blocked = _as_it_is_played(cards, card, up), code.above(hidden)
    is_move = And(is_valid(cards), allows(cards, card, up), is_played_by(cards, card, up, played))
    is_dug = And(
        within(founded, cards.founded),
        within(played, hidden),
        within(hidden, ALL & ~cards.played),
        within(ALL, cards.played | hidden | unsure),
    )
    is_sound = And(
        then.played == cards.played,
        within(cards.founded, then.founded),
        within(then.tableau, ALL & ~then.founded),
        is_unbroken(then.founded),
    )
    sets = ALL & ~hidden & ~founded, blocked & ~hidden & ~unsure
    stay_down = Implies(
        And(is_unbroken(then.founded), within(hidden, ALL & ~then.founded)),
        And(within(blocked, ALL), apart(blocked, then.founded | code.next_up(then.founded))),
    )
    return prove(
        Implies(And(is_move, is_dug), code.can_play(played, founded, hidden, unsure)),
        [
            code.can_play.equation(played, founded, hidden, unsure),
            unfold(Implies(is_move, is_sound), reserve_facts(cards), keep=[has_way]),
            unfold(stay_down),
            _a_played_card_was_taken(cards, card, up, played),
            _can_take.equation(then, played),
            _is_playable(then.tableau, played, *sets, meets(played, blocked)),
        ],
    )
