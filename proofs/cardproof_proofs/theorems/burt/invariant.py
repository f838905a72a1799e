"""The induction that lets every other theorem assume the invariant.

Its step holds for any reshuffle threshold, which `pack` relies on.
"""

from typing import Any, Final

import z3

from cardproof_proofs.burt import play
from cardproof_proofs.burt.symbols import (
    KIND,
    RULES,
    WHAT,
    from_parts,
    is_in_play,
    is_played,
    parts,
    table,
)
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import Definition, lemma, prove
from cardproof_proofs.logic.terms import variable
from cardproof_proofs.symbolic.facts import prove_each
from cardproof_spec.burt.invariant import invariant
from cardproof_spec.burt.play import Step
from cardproof_spec.burt.table import DEAL, Action, Rules, Table
from cardproof_spec.logic import And, Bool, If, Implies, Int, Not, Or


def _holds(rules: Rules, some_table: Table) -> Bool:
    return And(*invariant(rules, some_table).values())


@derived
def a_new_table_satisfies_the_invariant(fair: Bool, threshold: Int) -> Fact:
    """A new table satisfies the invariant, under both rule sets."""
    return prove(Implies(threshold >= 0, _holds(Rules(fair, threshold), Table())))


@derived
def every_action_keeps_the_invariant(
    fair: Bool, threshold: Int, time: Int, kind: Int, what: Int
) -> Fact:
    """Every legal bet, card and choice keeps the invariant, under both rule sets."""
    step = Step(Rules(fair, threshold), table(time), Action(kind, what))  # any table: none assumed
    before, played, after = step.before, step.played, step.after
    premise = And(threshold >= 0, step.is_legal, _holds(step.rules, before))

    # Z3 cannot compare two sums of 52 flags unaided, so two facts about them come first.
    counts_the_card = _counts_the_card(step)
    restarts = after.cards_used == If(step.reshuffles, 0, played.cards_used)
    cases = [Implies(step.reshuffles, restarts), Or(step.reshuffles, restarts)]
    restarts_the_count = prove(restarts, [*map(prove, cases)])

    # They are all that the rest needs, so it is proved for any numbers in place of the sums.
    sums = {
        variable(f"count{number}", z3.IntSort()): each.cards_used
        for number, each in enumerate((after, played, before))
    }

    def hidden(formula: Bool) -> Bool:
        return z3.substitute(formula, *((total, name) for name, total in sums.items()))

    known = And(premise, counts_the_card.formula, restarts)
    kept = prove_each(hidden(known), map(hidden, invariant(step.rules, after).values())).at(sums)
    return prove(
        Implies(premise, _holds(step.rules, after)), [kept, counts_the_card, restarts_the_count]
    )


@lemma
def _one_more_flag(old: Int, new: Int, card: Int, is_used: Bool, is_deal: Bool, what: Int) -> Fact:
    is_dealt = And(is_deal, what == card)
    so_far = new == old + If(And(is_deal, what < card), 1, 0)
    old, new = old + If(is_used, 1, 0), new + If(Or(is_used, is_dealt), 1, 0)
    with_it = new == old + If(And(is_deal, what < card + 1), 1, 0)
    return prove(Implies(And(so_far, Not(And(is_dealt, is_used))), with_it))


def _counts_the_card(step: Step) -> Fact:
    is_deal = step.action.kind == DEAL
    old: Int = 0
    new: Int = 0
    flags = []
    for card, (was_used, is_used) in enumerate(
        zip(step.before.used, step.played.used, strict=True)
    ):
        flags.append(_one_more_flag(old, new, card, was_used, is_deal, step.action.what))
        old, new = old + If(was_used, 1, 0), new + If(is_used, 1, 0)
    return prove(Implies(step.is_legal, new == old + If(is_deal, 1, 0)), flags)


_PARTS: Final[list[Any]] = [
    variable(f"part{number}", each.sort()) for number, each in enumerate(parts(table(0)))
]
# Left opaque, it holds of equal tables alike, with no sums to compare.
_is_valid: Final = Definition(
    "burt.is_valid", _PARTS, z3.BoolSort(), lambda: _holds(RULES, from_parts(_PARTS))
)


@derived
def every_table_of_a_game_is_valid(time: Int) -> Fact:
    """From a new table, every table that legal actions reach satisfies the invariant."""

    def is_valid(some_table: Table) -> Bool:
        return _is_valid(*parts(some_table))

    def meaning(some_table: Table) -> Fact:
        return _is_valid.equation(*parts(some_table))

    rules, action = (RULES.fair, RULES.reshuffle_after), (KIND(time), WHAT(time))
    step = Step(RULES, table(time), Action(*action))
    first = prove(
        is_valid(Table()), [meaning(Table()), a_new_table_satisfies_the_invariant(*rules)]
    )
    kept = prove(
        Implies(And(step.is_legal, is_valid(step.before)), is_valid(step.after)),
        [
            every_action_keeps_the_invariant(*rules, time, *action),
            *map(meaning, (step.before, step.after)),
        ],
    )
    goes_on = prove(
        Implies(
            And(is_played(time, step.action), is_valid(table(time))), is_valid(table(time + 1))
        ),
        [kept, play.takes_a_step(time, *action)],
    )
    always = prove(
        Implies(is_in_play(time), is_valid(table(time))),
        [first, play.starts_new(), goes_on.at({time: time - 1})],
        measure=[time],
        given=[{time: time - 1}],
    )
    goal = Implies(is_in_play(time), _holds(RULES, table(time)))
    return prove(goal, [always, meaning(table(time))])
