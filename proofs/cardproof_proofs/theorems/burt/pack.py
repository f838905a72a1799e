"""The pack never runs out, and how much later the reshuffle could come."""

from functools import partial

import z3

from cardproof_proofs.burt.traces import lead_up, never_broken
from cardproof_proofs.burt.unknowns import (
    any_rules,
    any_step,
    any_table,
    of_every_step,
    of_every_table,
)
from cardproof_proofs.logic.claims import Claim, false_claim, theorem
from cardproof_proofs.running.queries import ask
from cardproof_spec.burt.invariant import LONGEST_HAND, invariant
from cardproof_spec.burt.play import Step
from cardproof_spec.burt.table import Rules, Table
from cardproof_spec.logic import And, Between, Bool, Implies, Int, Not


def _runs_out(table: Table) -> Bool:
    return And(table.needs_card, *table.used)


@theorem
def at_most_51_cards_are_used() -> Claim:
    """At most 51 cards are used between reshuffles, the last card of a hand included."""
    step = any_step(any_rules())
    return of_every_step(step, step.played.cards_used <= 51)


@theorem
def the_pack_never_runs_out() -> Claim:
    """Whenever a card is needed, the pack holds one."""
    table = any_table()
    return of_every_table(any_rules(), table, Not(_runs_out(table)))


@theorem
def thresholds_up_to_46_are_safe(fair: Bool, threshold: Int) -> Claim:
    """Were the reshuffle threshold anything from 0 to 46, the pack would still never run out."""
    rules, table = Rules(fair, threshold), any_table()
    return of_every_table(rules, table, Implies(Between(0, threshold, 46), Not(_runs_out(table))))


@false_claim
def every_threshold_is_safe() -> Claim:
    """The pack would never run out, whatever the reshuffle threshold.

    Z3 finds the smallest threshold that the invariant does not protect. A game that runs out
    under it then shows that this bound is exact.
    """
    threshold = _smallest_unprotected_threshold()
    rules = Rules(fair=True, reshuffle_after=threshold)

    def ends_with(cards_used: int, step: Step) -> Bool:
        return step.after.cards_used == cards_used

    counts = [*range(LONGEST_HAND, threshold, LONGEST_HAND), threshold]
    hands = lead_up(rules, [partial(ends_with, count) for count in counts])
    return never_broken(rules, lambda step: Not(_runs_out(step.after)), hands)


def _smallest_unprotected_threshold() -> int:
    threshold, table = z3.Int("threshold"), any_table()
    runs_out = [*invariant(Rules(True, threshold), table).values(), _runs_out(table)]
    query, smallest = ask("", runs_out), None
    while query.example is not None:
        smallest = query.example.number(threshold)
        query = ask("", [*runs_out, threshold < smallest])
    if smallest is None or query.answer != "unsat":
        raise RuntimeError("Z3 found no smallest threshold")
    return smallest
