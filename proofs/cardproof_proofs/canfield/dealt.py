"""That a play starts from a deal, as facts of the kernel."""

from typing import Final

from cardproof_proofs.canfield import any_play
from cardproof_proofs.canfield.symbols import (
    ANY_RULES,
    AT,
    CARD_DEALT,
    LENGTH,
    TURN_OF,
    ZONE,
    table,
)
from cardproof_proofs.canfield.unknowns import OPENING
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import lemma, prove, uses
from cardproof_proofs.statement import DEALT, SHUFFLED
from cardproof_spec.canfield.cards import PACK_SIZE, is_card
from cardproof_spec.canfield.dealing import is_ready_to_deal
from cardproof_spec.logic import And, Between, Bool, Implies, Int

_FIRST: Final = table(0)


def _assumed(formula: Bool) -> Fact:
    """One part of the assumptions. A lemma's parameters are their variables, by name."""
    return prove(formula, map(any_play.assumed, (SHUFFLED, DEALT)))


@lemma
def _card_is_dealt(card: Int) -> Fact:
    turn = TURN_OF(card)
    has_a_turn = And(Between(0, turn, PACK_SIZE - 1), CARD_DEALT(turn) == card)
    return _assumed(Implies(is_card(card), has_a_turn))


@lemma
def _turn_deals_its_own_card(turn: Int) -> Fact:
    card = CARD_DEALT(turn)
    is_its_own = And(is_card(card), TURN_OF(card) == turn)
    return _assumed(Implies(Between(0, turn, PACK_SIZE - 1), is_its_own))


@lemma
def _is_ready() -> Fact:
    return _assumed(is_ready_to_deal(ANY_RULES, CARD_DEALT))


@lemma
def _sizes(zone: Int) -> Fact:
    same_start = And(
        _FIRST.base == OPENING.base,
        _FIRST.waste == OPENING.waste,
        _FIRST.redeals == OPENING.redeals,
    )
    return _assumed(And(same_start, _FIRST.length(zone) == OPENING.length(zone)))


@lemma
def _slot(zone: Int, slot: Int) -> Fact:
    return _assumed(_FIRST.at(zone, slot) == OPENING.at(zone, slot))


@lemma
def _place(card: Int) -> Fact:
    pairs = zip(_FIRST.place(card), OPENING.place(card), strict=True)
    return _assumed(And(*(one == other for one, other in pairs)))


def facts_about(goal: Bool) -> list[Fact]:
    """What the deal makes of all that the goal mentions of the first table."""
    facts = [any_play.setting(), _is_ready()]
    for symbol, rule in (ZONE, _place), (AT, _slot), (LENGTH, _sizes):
        facts += [rule(*rest) for rest in any_play.uses_at(0, symbol, goal, *facts)]
    for symbol, rule in (TURN_OF, _card_is_dealt), (CARD_DEALT, _turn_deals_its_own_card):
        facts += [rule(*arguments) for arguments in uses(symbol, goal, *facts)]
    return facts
