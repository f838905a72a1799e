"""Following the play in the loose game, from a position that may be some safe cards ahead of it."""

from typing import Final

from cardproof_proofs.canfield.symbols import CARD, MOVES_PLAYED, SLOT, ZONE, has_move
from cardproof_proofs.logic.tactics import implicit, opaque, recursive
from cardproof_proofs.logic.terms import WORD, Word
from cardproof_proofs.loss import card_sets
from cardproof_proofs.loss.card_sets import goes_up, moves_a_card, real
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.loose_game import Cards, after, allows, is_valid
from cardproof_proofs.loss.machine import START
from cardproof_proofs.loss.sets import meets
from cardproof_proofs.reading.words import has, size
from cardproof_spec.canfield.table import TALON
from cardproof_spec.logic import And, Bool, Either, If, Int, Not, Or

EAGER: Final = implicit("eager", WORD)
"""The cards that the follower sends up whenever the play moves them. At first there are none."""


@opaque
def card_at(time: Int) -> Word:
    """The card that the play moves then, or the empty set for a deal."""
    return card_sets.mover(time)


@opaque
def rises_at(time: Int) -> Bool:
    return Or(goes_up(time), meets(card_at(time), EAGER))


@opaque
def talon_at(time: Int) -> Word:
    """The dealt cards that are still in the talon."""
    return real(time).talon


def step(cards: Cards, time: Int) -> Cards:
    return after(cards, card_at(time), rises_at(time))


@recursive(lambda cards, time: [MOVES_PLAYED - time])
def follows(cards: Cards, time: Int) -> Bool:
    """The rest of the play can be made from here, and puts up more than the certificate allows."""
    goes_on = And(
        allows(cards, card_at(time), rises_at(time)), follows(step(cards, time), time + 1)
    )
    return And(
        is_valid(cards),
        cards.talon == talon_at(time),
        time >= 0,
        Either(
            time < MOVES_PLAYED,
            goes_on,
            And(time == MOVES_PLAYED, size(cards.founded) > START.at_most),
        ),
    )


def first_slot(time: Int) -> Int:
    """Where the card that moves then lay in the first table."""
    return SLOT(0, CARD(time))


def takes_from_the_talon(time: Int) -> Bool:
    return And(moves_a_card(time), ZONE(time, CARD(time)) == TALON)


def takes_a_dealt_card(time: Int) -> Bool:
    return And(takes_from_the_talon(time), first_slot(time) < START.dealt_size)


@recursive(lambda time: [MOVES_PLAYED - time])
def next_place(time: Int) -> Int:
    """The place in the talon of the next dealt card that the play takes, or -1."""
    later = If(takes_a_dealt_card(time), SLOT(time, CARD(time)), next_place(time + 1))
    return If(has_move(time), later, -1)


def reaches_next(places: Word, time: Int) -> Bool:
    return Or(Not(next_place(time) >= 0), has(places, next_place(time)))


def is_ready(time: Int, waste: Int) -> Bool:
    """With a waste of this size, the next dealt card that the play takes is in reach."""
    return reaches_next(code.reach(size(talon_at(time)), waste), time)
