"""The checker has compared its `Start` with the first table, so the one has what the other does."""

from collections.abc import Callable
from functools import partial
from typing import Final

from cardproof_proofs.canfield.any_play import starts_valid
from cardproof_proofs.canfield.symbols import SLOT, ZONE
from cardproof_proofs.canfield.unknowns import RULES
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import (
    Definition,
    lemma,
    opaque,
    prove,
    together,
    unfold,
    whatever_they_are,
)
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss import play
from cardproof_proofs.loss.code import RESERVE_BOTTOM, TALON_BEFORE, code, constant
from cardproof_proofs.loss.machine import START
from cardproof_proofs.loss.named_cards import PLACES, card_under, card_with, lies_across, word_of
from cardproof_proofs.loss.sets import ALL, within
from cardproof_proofs.reading.code import at_each_index
from cardproof_proofs.reading.machine import FIRST_LEVEL, LEVEL, TABLE
from cardproof_proofs.reading.words import has, members_are_bits
from cardproof_proofs.statement import CARD
from cardproof_proofs.theorems.canfield.checking import ranked
from cardproof_spec.canfield.cards import PACK_SIZE
from cardproof_spec.canfield.table import RESERVE, TALON, is_foundation, is_tableau
from cardproof_spec.logic import And, Between, Bool, If, Implies, Int, Not, Or

FIRST: Final = play.table(0)
RESERVE_SIZE, TALON_SIZE = FIRST.length(RESERVE), FIRST.length(TALON)

_LAST: Final = PACK_SIZE - 1


def _checked() -> list[Fact]:
    """That each of the tests in `describes` is true."""
    return [play.is_described(), code.describes.equation(level=FIRST_LEVEL)]


@opaque
def _deals_a_part() -> Bool:
    return And(
        Between(0, START.dealt_size, TALON_SIZE),
        START.dealt == START.talon_before(START.dealt_size),
        START.free == START.talon_before(TALON_SIZE) & ~START.dealt,
    )


@derived
def has_the_rules() -> Fact:
    """`Start` has the table's rules and bound, and each of its levels deals a part of the talon."""
    rules = And(
        START.draw == RULES.draw,
        START.redeals == Not(RULES.single_pass),
        START.autofill == RULES.autofill,
        START.build_on_base == RULES.build_on_base,
        START.moves_runs == RULES.any_run_moves,
        START.moves_tops == RULES.top_card_moves,
        START.tableau_to_space == RULES.tableau_to_space,
        START.waste == FIRST.waste,
        START.at_most == TABLE.at_most,
        START.reserve == START.reserve_bottom(RESERVE_SIZE),
    )
    last, loop = constant("_LAST_LEVEL"), code.deals_at_each_level
    every = range(last + 1)
    by = [loop.equation(TALON_SIZE, last - level, level=level) for level in every]
    by += (_deals_a_part.equation(level=level) for level in every)
    each = unfold(And(*(_deals_a_part(level=level) for level in every)), [*_checked(), *by])
    at_any = prove(_deals_a_part(), [each, prove(Or(*(level == LEVEL for level in every)))])
    levels = prove(_deals_a_part.equation().formula.arg(1), [at_any, _deals_a_part.equation()])
    checked = [*_checked(), play.is_in_scope()]
    return together(unfold(rules, checked, reveal=[code.has_rules]), levels)


@lemma
def _each_card(last: Int, member: Int) -> Fact:
    """The loop over the members of the start's sets tests each."""
    return at_each_index(code.has_cards_up_to, [last], member, code.has_card(member))


@lemma
def _each_count(zone: Int, last: Int, count: Int) -> Fact:
    """The loop over the sizes of a pile's sets tests each."""
    return at_each_index(code.has_pile_up_to, [zone, last], count, code.has_first(zone, count))


@lemma
def _each_of_the_first(cards: Word, zone: Int, count: Int, last: Int, member: Int) -> Fact:
    """The loop over the members of one such set tests each."""
    card, given = code.card_of(member), [cards, zone, count, last]
    test = code.agree(has(cards, member), code.is_among_first(zone, count, card))
    is_tested = And(code.are_first_up_to(*given), Between(0, member, last))
    return unfold(
        Implies(is_tested, has(cards, member) == _is_among_first(zone, count)(card)),
        [at_each_index(code.are_first_up_to, given, member, test)],
    )


@lemma
def _members_name_their_cards() -> Fact:
    """The checker takes each member of a set for the card that the proofs do."""
    same = (code.card_of(member) == card_with(*place) for member, place in enumerate(PLACES))
    return unfold(And(*same), reveal=[code.card_of])


def _is_the_set(
    given: Bool, cards: Word, holds: Callable[[Int], Bool], by: Callable[[int], Fact]
) -> Fact:
    """A word is the set of the cards of which something holds. `by` says so of each member."""
    cites = [_members_name_their_cards(), *map(by, range(PACK_SIZE))]
    cites += (members_are_bits(cards, member) for member in range(PACK_SIZE))
    return prove(Implies(And(given, within(cards, ALL)), cards == word_of(holds, card_with)), cites)


def _sets() -> dict[Word, Callable[[Int], Bool]]:
    return {
        START.tableau: lambda card: is_tableau(ZONE(0, card)),
        START.founded: lambda card: is_foundation(ZONE(0, card)),
        START.across: lambda card: lies_across(FIRST, card),
        START.bottoms: lambda card: And(is_tableau(ZONE(0, card)), SLOT(0, card) == 0),
    }


@lemma
def _has_the_card(member: Int) -> Fact:
    """Each of the start's sets has a member just if the first table has its card there."""
    card = code.card_of(member)
    zone, slot = FIRST.place(card)
    by = [*_checked(), _each_card(_LAST, member), ranked(card), ranked(card_under(FIRST, card))]
    by.append(starts_valid(card, zone, slot - 1))
    agree = (has(cards, member) == holds(card) for cards, holds in _sets().items())
    reveal = [code.has_sets, code.has_card, code.card_of, code.lies_across]
    return unfold(Implies(Between(0, member, _LAST), And(*agree)), by, reveal=reveal)


@derived
def has_the_table() -> Fact:
    """`Start` has the first table's tableau, foundations, bottoms and cards that lie across."""
    by = [_is_the_set(True, cards, holds, _has_the_card) for cards, holds in _sets().items()]
    same = (cards == word_of(holds, card_with) for cards, holds in _sets().items())
    return prove(And(*same), [*by, *_checked(), code.has_sets.equation()])


def _is_among_first(zone: Int, count: Int) -> Callable[[Int], Bool]:
    return lambda card: And(ZONE(0, card) == zone, SLOT(0, card) < count)


@lemma
def _are_the_first(cards: Word, zone: Int, count: Int) -> Fact:
    """A word that passes the test is the set of that many of a zone's first cards."""
    passes = code.are_first_up_to(cards, zone, count, _LAST)
    by = partial(_each_of_the_first, cards, zone, count, _LAST)
    return _is_the_set(passes, cards, _is_among_first(zone, count), by)


def _has_the_pile(zone: int, array: Definition, count: Int) -> Fact:
    def first(size: Int) -> Word:
        return word_of(_is_among_first(zone, size), card_with)

    size, length = If(count < 0, 0, count), FIRST.length(zone)
    tested = prove(
        Implies(count <= length, array(size) == first(size)),
        [
            *_checked(),
            starts_valid(0, 0, 0),
            _each_count(zone, length, size),
            code.has_first.equation(zone, size),
            _are_the_first(array(size), zone, size),
        ],
    )
    in_order = unfold(
        Implies(Between(0, CARD, _LAST), SLOT(0, CARD) >= 0),
        [starts_valid(CARD, 0, 0), ranked(CARD)],
    )
    slots = [SLOT(0, card_with(*place)) for place in PLACES]
    none_is_negative = And(*(slot >= 0 for slot in slots))
    of_each = [in_order.at({CARD: card_with(*place)}) for place in PLACES]
    places = [*slots, *(ZONE(0, card_with(*place)) for place in PLACES)]
    by = [
        tested,
        prove(none_is_negative, [*of_each, starts_valid(0, 0, 0)]),
        whatever_they_are(places, Implies(none_is_negative, first(count) == first(size))),
        array.equation(count),
        array.equation(size),
    ]
    return prove(Implies(count <= length, array(count) == first(count)), by)


@derived
def has_the_reserve(count: Int) -> Fact:
    """`Start` has the set of each number of cards from the bottom of the first reserve."""
    return _has_the_pile(RESERVE, RESERVE_BOTTOM, count)


@derived
def has_the_talon(count: Int) -> Fact:
    """`Start` has the set of each number of cards from the front of the first talon."""
    return _has_the_pile(TALON, TALON_BEFORE, count)
