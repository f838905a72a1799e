"""That a play starts from a deal, as assumptions of the kernel."""

from functools import cache
from typing import Final

import z3

from cardproof_proofs.canfield import any_play
from cardproof_proofs.canfield.unknowns import ANY_RULES, CARD_DEALT, OPENING, TURN_OF
from cardproof_proofs.kernel import Fact, assume, give_example
from cardproof_proofs.tactics import lemma, uses
from cardproof_spec.canfield.cards import PACK_SIZE, is_card
from cardproof_spec.canfield.dealing import is_ready_to_deal
from cardproof_spec.logic import And, Between, Bool, Implies, Int

_SHUFFLED: Final = "The pack is the 52 cards in some order."
_DEALT: Final = "The first table is the spec's deal of the pack."
_FIRST: Final = any_play.table(0)


@cache
def _give_the_example() -> None:
    """The example play is dealt from the pack in its natural order."""
    any_play.give_the_example()
    for symbol in CARD_DEALT, TURN_OF:
        give_example(symbol, z3.Var(0, z3.IntSort()))


def _assumed(sentence: str, formula: Bool) -> Fact:
    _give_the_example()
    return assume(sentence, formula)


@lemma
def _card_is_dealt(card: Int) -> Fact:
    turn = TURN_OF(card)
    has_a_turn = And(Between(0, turn, PACK_SIZE - 1), CARD_DEALT(turn) == card)
    return _assumed(_SHUFFLED, Implies(is_card(card), has_a_turn))


@lemma
def _turn_deals_its_own_card(turn: Int) -> Fact:
    card = CARD_DEALT(turn)
    is_its_own = And(is_card(card), TURN_OF(card) == turn)
    return _assumed(_SHUFFLED, Implies(Between(0, turn, PACK_SIZE - 1), is_its_own))


@lemma
def _is_ready() -> Fact:
    sentence = "A fixed base's cards have been moved to their turns in the deal."
    return _assumed(sentence, is_ready_to_deal(ANY_RULES, CARD_DEALT))


@lemma
def _sizes(zone: Int) -> Fact:
    same_start = And(
        _FIRST.base == OPENING.base,
        _FIRST.waste == OPENING.waste,
        _FIRST.redeals == OPENING.redeals,
    )
    return _assumed(_DEALT, And(same_start, _FIRST.length(zone) == OPENING.length(zone)))


@lemma
def _slot(zone: Int, slot: Int) -> Fact:
    return _assumed(_DEALT, _FIRST.at(zone, slot) == OPENING.at(zone, slot))


@lemma
def _place(card: Int) -> Fact:
    pairs = zip(_FIRST.place(card), OPENING.place(card), strict=True)
    return _assumed(_DEALT, And(*(one == other for one, other in pairs)))


def facts_about(goal: Bool) -> list[Fact]:
    """What the deal makes of all that the goal mentions of the first table."""
    facts = [any_play.setting(), _is_ready()]
    for symbol, rule in (any_play.ZONE, _place), (any_play.AT, _slot), (any_play.LENGTH, _sizes):
        facts += [rule(*rest) for rest in any_play.uses_at(0, symbol, goal, *facts)]
    for symbol, rule in (TURN_OF, _card_is_dealt), (CARD_DEALT, _turn_deals_its_own_card):
        facts += [rule(*arguments) for arguments in uses(symbol, goal, *facts)]
    return facts
