"""A talon card's place is the number of earlier cards left, and the checker's waste keeps up."""

from cardproof_proofs.canfield.citing import at_all_times
from cardproof_proofs.canfield.symbols import (
    CARD,
    MOVES_PLAYED,
    SLOT,
    WASTE,
    ZONE,
    has_move,
    is_in_play,
)
from cardproof_proofs.canfield.unknowns import RULES
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import equations, lemma, opaque, prove
from cardproof_proofs.loss import play
from cardproof_proofs.loss.card_sets import (
    founded,
    in_tableau,
    moves_a_card,
    only,
    talon_before,
    with_bottoms,
)
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.following import (
    card_at,
    first_slot,
    is_ready,
    next_place,
    takes_a_dealt_card,
    takes_from_the_talon,
    talon_at,
)
from cardproof_proofs.loss.machine import START
from cardproof_proofs.loss.play import table
from cardproof_proofs.loss.sets import meets
from cardproof_proofs.reading.words import size
from cardproof_proofs.theorems.loss.tables import counting, first_piles, start
from cardproof_proofs.theorems.loss.tables.first_piles import the_deal, the_talon_grows_card_by_card
from cardproof_proofs.theorems.loss.tables.names import contains, each_card_has_one_name
from cardproof_proofs.theorems.loss.tables.reach import (
    a_full_waste_reaches_least,
    reach_is_the_stock_closure,
)
from cardproof_proofs.theorems.loss.tables.start import FIRST, TALON_SIZE
from cardproof_proofs.theorems.loss.tables.tables import no_card_returns_to_the_reserve_or_the_talon
from cardproof_proofs.theorems.loss.tables.validity import (
    of_any_move,
    of_any_table,
    sizes_are_valid,
)
from cardproof_spec.canfield.cards import is_card
from cardproof_spec.canfield.shortcuts import dealing_reaches
from cardproof_spec.canfield.table import TALON
from cardproof_spec.logic import And, Between, Bool, Either, If, Implies, Int, Not, Or


@opaque
def left(time: Int, slot: Int) -> Int:
    """How many of the first talon's cards before that slot are still there."""
    return size(talon_before(slot) & ~with_bottoms(time).played)


@lemma
def _began(time: Int, card: Int) -> Fact:
    """A card in the talon of any table has a slot in the first talon."""
    slot = SLOT(0, card)
    there = And(
        ZONE(0, card) == TALON, Between(0, slot, TALON_SIZE - 1), FIRST.at(TALON, slot) == card
    )
    return of_any_table(
        time,
        Implies(And(is_card(card), ZONE(time, card) == TALON), there),
        [no_card_returns_to_the_reserve_or_the_talon(time, card)],
    )


@lemma
def _is_unplayed(time: Int, card: Int) -> Fact:
    """At each table, a card of the first talon is played just if it has left the talon."""
    is_placed, is_up = in_tableau.has(time, card), founded.has(time, card)
    claim = Implies(
        And(is_card(card), ZONE(0, card) == TALON),
        Or(is_placed, is_up) == (ZONE(time, card) != TALON),
    )
    there = of_any_table(
        time, claim, [no_card_returns_to_the_reserve_or_the_talon(time, card), *equations(claim)]
    )
    return prove(
        Implies(
            And(is_in_play(time), is_card(card), ZONE(0, card) == TALON),
            meets(only(card), with_bottoms(time).played) == (ZONE(time, card) != TALON),
        ),
        [there, contains(in_tableau, time, card), contains(founded, time, card)],
    )


@lemma
def _counts(time: Int, slot: Int) -> Fact:
    """At each table, `left` starts at 0, and grows by 1 at just those slots of the first talon
    whose card is still in the talon.
    """
    card, played = FIRST.at(TALON, slot), with_bottoms(time).played
    is_slot = Between(0, slot, TALON_SIZE - 1)
    is_its = And(is_card(card), ZONE(0, card) == TALON, SLOT(0, card) == slot)
    gains = left(time, slot + 1) == left(time, slot) + If(ZONE(time, card) == TALON, 1, 0)
    fewer, more = (talon_before(each) & ~played for each in (slot, slot + 1))
    return prove(
        Implies(is_in_play(time), And(left(time, 0) == 0, Implies(is_slot, And(is_its, gains)))),
        [
            first_piles.of_the_first_table(Implies(is_slot, is_its), []),
            _is_unplayed(time, card),
            *(the_talon_grows_card_by_card(each, 0) for each in (0, slot)),
            *(left.equation(time, each) for each in (0, slot, slot + 1)),
            counting.one_more(fewer, only(card), more),
            counting.nothing_has_no_size(),
        ],
    )


@lemma
def _at_first(slot: Int) -> Fact:
    """At the first table, `left` at any slot of the talon is the number of that slot."""
    by = [play.setting(), _counts(0, slot - 1)]
    goal = Implies(Between(0, slot, TALON_SIZE), left(0, slot) == slot)
    return prove(
        goal,
        by,
        measure=[slot],
        given=[{slot: slot - 1}],  # the slot before
    )


@lemma
def _grows(time: Int, earlier: Int, slot: Int) -> Fact:
    """At each table, `left` never falls from one slot of the first talon to a later one."""
    goal = Implies(
        And(is_in_play(time), Between(0, earlier, slot), slot <= TALON_SIZE),
        left(time, earlier) <= left(time, slot),
    )
    return prove(
        goal,
        [_counts(time, slot - 1)],
        measure=[slot],
        given=[{slot: slot - 1}],  # the slot before
    )


@lemma
def _precedes(time: Int, card: Int, slot: Int) -> Fact:
    """At each table, a talon card began before a slot of the first talon just if fewer cards are
    left before the card than before the slot.
    """
    own = SLOT(0, card)
    return prove(
        Implies(
            And(
                is_in_play(time),
                is_card(card),
                ZONE(time, card) == TALON,
                Between(0, slot, TALON_SIZE),
            ),
            (own < slot) == (left(time, own) < left(time, slot)),
        ),
        [
            _began(time, card),
            _counts(time, own),
            _grows(time, own + 1, slot),
            _grows(time, slot, own),
        ],
    )


@lemma
def _leaves(time: Int, card: Int) -> Fact:
    """A move takes from the talon only the card that it plays, if that is there, and the cards
    after it slide down one slot.
    """
    takes, taken = takes_from_the_talon(time), CARD(time)
    stays = And(ZONE(time, card) == TALON, Not(And(takes, card == taken)))
    slides = If(And(takes, SLOT(time, taken) < SLOT(time, card)), 1, 0)
    return of_any_move(
        time,
        And(
            Implies(is_card(card), (ZONE(time + 1, card) == TALON) == stays),
            Implies(And(is_card(card), stays), SLOT(time + 1, card) == SLOT(time, card) - slides),
            table(time + 1).length(TALON) == table(time).length(TALON) - If(takes, 1, 0),
            Implies(moves_a_card(time), is_card(taken)),
        ),
    )


@lemma
def _shifts(time: Int, slot: Int) -> Fact:
    """A move lowers `left` by 1 at the slots after a talon card that it takes, and no others."""
    lost = If(And(takes_from_the_talon(time), first_slot(time) < slot), 1, 0)
    return prove(
        Implies(
            And(has_move(time), Between(0, slot, TALON_SIZE)),
            left(time + 1, slot) == left(time, slot) - lost,
        ),
        [
            *(_counts(each, slot - 1) for each in (time, time + 1)),
            _leaves(time, FIRST.at(TALON, slot - 1)),
            _began(time, CARD(time)),
        ],
        measure=[slot],
        given=[{slot: slot - 1}],  # the slot before
    )


@derived
def a_talon_card_has_the_earlier_ones_under_it(time: Int, card: Int) -> Fact:
    """A talon card's slot is the number of the first talon's earlier cards that are left."""

    def holds(now: Int, some: Int) -> Bool:
        is_there = And(is_card(some), ZONE(now, some) == TALON)
        return And(
            table(now).length(TALON) == left(now, TALON_SIZE),
            Implies(is_there, SLOT(now, some) == left(now, SLOT(0, some))),
        )

    own, taken = SLOT(0, card), CARD(time)
    kept = prove(
        Implies(And(has_move(time), holds(time, card), holds(time, taken)), holds(time + 1, card)),
        [
            the_deal(),
            _leaves(time, card),
            *(_shifts(time, slot) for slot in (TALON_SIZE, own)),
            *(_began(time, each) for each in (card, taken)),
            _precedes(time, taken, own),
        ],
    )
    at_first = prove(
        holds(0, card),
        [the_deal(), play.setting(), _at_first(TALON_SIZE), _at_first(own), _began(0, card)],
    )
    also = [{card: taken}]  # the card that the move takes, whose slot says which cards slide down
    return at_all_times(time, holds(time, card), [kept, at_first], also)


def _keeps_up(time: Int, waste: Int) -> Bool:
    """This waste has every dealt card in reach that the real one has, now or after any deals."""

    def is_whole_deals(cards: Int) -> Bool:
        return Or(RULES.draw == 1, cards % 3 == 0)

    real = WASTE(time)
    return Or(
        real >= left(time, START.dealt_size),
        And(waste <= real, is_whole_deals(real - waste)),
        And(Not(RULES.single_pass), is_whole_deals(real)),
    )


def _dealing_reaches(time: Int, waste: Int, place: Int) -> Bool:
    cards = left(time, START.dealt_size)
    return And(Between(0, place, cards - 1), dealing_reaches(RULES, cards, waste, place))


@lemma
def _takes_in_reach(time: Int, waste: Int) -> Fact:
    """A waste that keeps up does so after a move too: if the move takes a dealt card, dealing
    reaches that card, and the waste is then the cards before it; if not, the waste is unchanged.
    """
    place, dealt = SLOT(time, CARD(time)), START.dealt_size
    taken = And(_dealing_reaches(time, waste, place), _keeps_up(time + 1, place))
    passed = And(_keeps_up(time + 1, waste), left(time + 1, dealt) == left(time, dealt))
    return of_any_move(
        time,
        Implies(_keeps_up(time, waste), Either(takes_a_dealt_card(time), taken, passed)),
        [
            start.has_the_rules(),
            a_talon_card_has_the_earlier_ones_under_it(time, CARD(time)),
            _shifts(time, dealt),
            _grows(time, dealt, TALON_SIZE),
            _precedes(time, CARD(time), dealt),
        ],
    )


@lemma
def _dealt_cards_left(time: Int) -> Fact:
    """At each table, `talon_at` has as many cards as are left in the dealt slots, at most 34."""
    cards = left(time, START.dealt_size)
    return prove(
        Implies(is_in_play(time), And(size(talon_at(time)) == cards, cards <= 34)),
        [
            the_deal(),
            talon_at.equation(time),
            left.equation(time, START.dealt_size),
            sizes_are_valid(time),
            _grows(time, START.dealt_size, TALON_SIZE),
            a_talon_card_has_the_earlier_ones_under_it(time, 0),
        ],
    )


@derived
def the_checkers_waste_keeps_up(time: Int, waste: Int) -> Fact:
    """A waste that is in step with the real one has in reach the next dealt card that is taken."""
    place = next_place(time)
    given = And(is_in_play(time), _keeps_up(time, waste))
    reaches = prove(
        Implies(given, Or(place < 0, _dealing_reaches(time, waste, place))),
        [next_place.equation(time), _takes_in_reach(time, waste)],
        measure=[MOVES_PLAYED - time],
        given=[{time: time + 1}],  # the rest of the play, if this move takes no dealt card
    )
    closure = reach_is_the_stock_closure(size(talon_at(time)), waste, place)
    return prove(
        Implies(And(given, waste >= 0), is_ready(time, waste)),
        [reaches, closure, _dealt_cards_left(time)],
    )


@lemma
def starts_ready() -> Fact:
    """The checker's first waste has in reach the first dealt card that the play takes."""
    waste = If(START.waste < START.dealt_size, START.waste, START.dealt_size)
    by = [start.has_the_rules(), play.setting(), sizes_are_valid(0), _at_first(START.dealt_size)]
    return prove(is_ready(0, waste), [*by, the_checkers_waste_keeps_up(0, waste)])


@derived
def a_dealt_card_is_taken_from_its_place(time: Int) -> Fact:
    """A move of a dealt card is the next to be in reach, and leaves the following one in reach."""
    card, slot, place = card_at(time), first_slot(time), next_place(time)
    taken = CARD(time)
    takes = prove(
        Implies(has_move(time), meets(card, talon_at(time)) == takes_a_dealt_card(time)),
        [
            the_deal(),
            card_at.equation(time),
            talon_at.equation(time),
            _leaves(time, taken),
            _began(time, taken),
            _is_unplayed(time, taken),
            each_card_has_one_name(taken),
            contains(talon_before, START.dealt_size, taken),
            talon_before.has.equation(START.dealt_size, taken),
        ],
    )
    is_its = prove(
        Implies(
            And(has_move(time), takes_a_dealt_card(time)),
            And(
                Between(0, slot, START.dealt_size - 1),
                card == code.talon_card(slot),
                place == size(START.talon_before(slot) & talon_at(time)),
            ),
        ),
        [
            the_deal(),
            *(each.equation(time) for each in (card_at, talon_at, next_place)),
            code.talon_card.equation(slot),
            left.equation(time, slot),
            _leaves(time, taken),
            _began(time, taken),
            a_talon_card_has_the_earlier_ones_under_it(time, taken),
            the_talon_grows_card_by_card(slot, START.dealt_size),
            *map(first_piles.the_checker_has_the_first_table, (slot, slot + 1)),
        ],
    )
    goes_on = prove(
        Implies(
            And(has_move(time), takes_a_dealt_card(time)),
            And(place >= 0, is_ready(time + 1, place)),
        ),
        [
            next_place.equation(time),
            _takes_in_reach(time, WASTE(time)),
            the_checkers_waste_keeps_up(time + 1, place),
        ],
    )
    passes = prove(
        Implies(And(has_move(time), Not(takes_a_dealt_card(time))), next_place(time + 1) == place),
        [next_place.equation(time)],
    )
    taking = And(*(each.formula.arg(1) for each in (is_its, goes_on)))
    return prove(
        Implies(
            has_move(time),
            Either(meets(card, talon_at(time)), taking, next_place(time + 1) == place),
        ),
        [takes, is_its, goes_on, passes],
    )


@lemma
def how_the_dealt_cards_go(time: Int, waste: Int) -> Fact:
    """A move either takes a dealt card from a place among those left or keeps their number, and
    after it takes a free card, a waste of any size is ready.
    """
    cards, place = size(talon_at(time)), SLOT(time, CARD(time))
    is_free = And(takes_from_the_talon(time), Not(takes_a_dealt_card(time)))
    passes = of_any_move(
        time,
        Implies(takes_from_the_talon(time), WASTE(time + 1) == place),
    )
    return prove(
        Implies(
            has_move(time),
            And(
                Either(takes_a_dealt_card(time), place < cards, size(talon_at(time + 1)) == cards),
                Implies(is_free, is_ready(time + 1, waste)),
            ),
        ),
        [
            passes,
            the_checkers_waste_keeps_up(time + 1, cards),
            a_full_waste_reaches_least(cards, waste, next_place(time + 1)),
            counting.something_has_a_size(talon_at(time)),
            the_deal(),
            *map(_dealt_cards_left, (time, time + 1)),
            _leaves(time, CARD(time)),
            a_talon_card_has_the_earlier_ones_under_it(time, CARD(time)),
            _shifts(time, START.dealt_size),
            _precedes(time, CARD(time), START.dealt_size),
        ],
    )
