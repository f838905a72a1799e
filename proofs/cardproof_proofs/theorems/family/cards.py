"""The checker's arithmetic on cards is the spec's, and the cards of a suit go up in order."""

from cardproof_proofs.canfield import any_play
from cardproof_proofs.canfield.symbols import BASE, table
from cardproof_proofs.family.code import code
from cardproof_proofs.family.tables import is_up
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import lemma, prove, unfold
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.reading.words import card_by_card, has, members_are_bits
from cardproof_proofs.theorems.canfield import any_plays
from cardproof_spec.canfield.cards import SUITS, is_card, is_red, rank, rank_above, suit
from cardproof_spec.logic import And, Bool, If, Implies, Int, Or


@lemma
def turning(cards: Word, card: Int) -> Fact:
    """A card is in a turned set just if the card below it is in the set itself."""
    turned, below = code.turned(cards), code.below(card)
    by = [code.turned.equation(cards), code.below.equation(card)]
    by += [members_are_bits(turned, card), members_are_bits(cards, below)]
    return card_by_card(card, has(turned, card) == has(cards, below), by)


def is_row(row: Int) -> Bool:
    return And(is_card(row), suit(row) == 0)


def _is(card: Int, its_rank: Int, its_suit: Int) -> Bool:
    return And(is_card(card), rank(card) == its_rank, suit(card) == its_suit)


@lemma
def numbered(card: Int) -> Fact:
    """For any card, the checker's arithmetic gives its suit, its colour, its row, and the cards
    above and below it in its suit.
    """
    own, its_suit = rank(card), suit(card)
    lower = If(own == 1, 13, own - 1)
    found = {
        code.above(card): (rank_above(own), its_suit),
        code.below(card): (lower, its_suit),
        code.row_of_card(card): (own, 0),
    }
    by = [any_play.numbering(*place) for place in found.values()]
    claim = And(
        code.suit_of(card) == its_suit,
        code.colour_of(card) == If(is_red(card), 1, 0),
        *(_is(each, *place) for each, place in found.items()),
    )
    functions = [code.above, code.below, code.row_of_card, code.suit_of, code.colour_of]
    return unfold(Implies(is_card(card), claim), by, reveal=functions)


@lemma
def whole_row(row: Int) -> Fact:
    """A row and the next three numbers are the four cards of its rank, in the order of suits."""
    by = [any_play.numbering(rank(row), each) for each in SUITS]
    return prove(Implies(is_row(row), And(*(_is(row + n, rank(row), n) for n in SUITS))), by)


@lemma
def is_up_by_height(time: Int, card: Int) -> Fact:
    """At each table, a card is up just if its height is less than its foundation's length."""
    zone, slot = table(time).home(card)
    claim = Implies(is_card(card), is_up(time, card) == (slot < table(time).length(zone)))
    return any_plays.of_any_table(time, claim, [any_plays.slot_is_valid(time, zone, slot)])


def is_next(time: Int, card: Int) -> Bool:
    zone, slot = table(time).home(card)
    return slot == table(time).length(zone)


@lemma
def goes_up_in_order(time: Int, card: Int) -> Fact:
    """At each table, if a card is up or next to go up, it is a base card or the one below is up."""
    below = code.below(card)
    follows = Or(rank(card) == BASE, is_up(time, below))
    return any_plays.of_any_table(
        time,
        Implies(And(is_card(card), Or(is_up(time, card), is_next(time, card))), follows),
        [numbered(card), is_up_by_height(time, card), is_up_by_height(time, below)],
    )
