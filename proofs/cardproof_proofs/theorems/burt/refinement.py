"""The engine's real transition, run on unknown cards and money, against the spec."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import z3

from cardproof import burt
from cardproof.burt import transition
from cardproof.burt.transition import Layout, Refusal
from cardproof_proofs.burt.bridge import RULES, agrees, meaning, symbolic_layout
from cardproof_proofs.burt.stand_ins import SymCard, symbolic_engine
from cardproof_proofs.burt.unknowns import any_table, step_in_words
from cardproof_proofs.claims import Claim, theorem
from cardproof_proofs.symbolic import SymInt, on_every_path, term_of
from cardproof_spec.burt.cards import EMPTY_HAND, is_card, points
from cardproof_spec.burt.invariant import SHAPES, has_shape, of_money
from cardproof_spec.burt.play import Step, may_bet
from cardproof_spec.burt.table import BET, DEAL, DRAW, STAND, Action, Table, same_table
from cardproof_spec.logic import And, Bool, Implies, Int, Not


@theorem
def the_engine_opens_as_specified() -> Claim:
    """The engine's new table is the spec's, with no hand on record."""
    layout = transition.opening()
    return Claim(then=And(same_table(meaning(layout), Table()), layout.last_hand is None))


@theorem
def the_engine_values_as_specified(card: Int) -> Claim:
    """The engine gives each card the spec's value."""
    held: Any = SymCard(card)
    goals = on_every_path(
        lambda: transition.value(held), lambda result: term_of(result) == points(card)
    )
    return Claim(given=[is_card(card)], then=goals)


@theorem
def the_engine_bets_as_specified() -> Iterator[Claim]:
    """The engine accepts exactly the spec's bets, of any amount, and reaches the same table."""
    amount = z3.Int("amount")
    return _refines(transition.bet, SymInt(amount), Action(BET, amount))


@theorem
def the_engine_deals_as_specified() -> Iterator[Claim]:
    """The engine accepts exactly the spec's cards, and reaches the same table and record."""
    card = z3.Int("card")
    return _refines(transition.deal, SymCard(card), Action(DEAL, card), is_card(card))


@theorem
def the_engine_chooses_as_specified() -> Iterator[Claim]:
    """The engine lets the player draw or stand when the spec does, with the same result."""
    yield from _refines(transition.choose, True, Action(DRAW))
    yield from _refines(transition.choose, False, Action(STAND))


@theorem
def max_bet_is_the_largest_bet() -> Iterator[Claim]:
    """The engine's `max_bet` is a bet that the spec accepts, and it accepts none larger."""
    table, amount = _of_shape(*SHAPES[0]), z3.Int("amount")
    for name, rules in RULES.items():

        def is_largest(result: object, rules: Any = rules) -> Bool:
            most = term_of(result)
            no_more = Implies(may_bet(rules, table, amount), amount <= most)
            return And(may_bet(rules, table, most), no_more)

        given = [*of_money(rules, table).values()]
        code = partial(transition.max_bet, name, symbolic_layout(table))
        yield Claim(case=name, given=given, then=on_every_path(code, is_largest, given=given))


def _refines(
    act: Callable[[burt.Rules, Layout, Any], Layout | Refusal],
    argument: object,
    action: Action,
    well_formed: Bool = True,
) -> Iterator[Claim]:
    """One claim for each rule set and each shape that the invariant allows."""
    for name, rules in RULES.items():
        for shape in SHAPES:
            step = Step(rules, _of_shape(*shape), action)
            before = symbolic_layout(step.before)
            given = [well_formed, has_shape(step.before, *shape)]
            with symbolic_engine():
                code = partial(act, name, before, argument)
                goals = on_every_path(code, partial(_matches, step, before), given=given)
            show = partial(step_in_words, step=step)
            yield Claim(case=f"{name} rules", given=given, then=goals, show=show)


def _matches(step: Step, before: Layout, result: Layout | Refusal) -> Bool:
    return Not(step.is_legal) if isinstance(result, Refusal) else agrees(step, before, result)


def _of_shape(phase: int, player: int, computer: int) -> Table:
    table = any_table()
    return replace(
        table,
        phase=phase,
        player=table.player[:player] + EMPTY_HAND[player:],
        computer=table.computer[:computer] + EMPTY_HAND[computer:],
    )
