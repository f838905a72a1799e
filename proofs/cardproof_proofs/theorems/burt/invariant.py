"""The induction that lets every other theorem assume the invariant.

It holds for any reshuffle threshold, which `pack` relies on.
"""

from collections.abc import Iterator
from functools import partial

import z3

from cardproof_proofs.burt.unknowns import any_step, step_in_words
from cardproof_proofs.claims import Claim, theorem
from cardproof_spec.burt.cards import PACK_SIZE
from cardproof_spec.burt.invariant import invariant
from cardproof_spec.burt.table import DEAL, Rules, Table
from cardproof_spec.logic import And, Bool, If, Implies, Int, Not, Or


@theorem
def a_new_table_satisfies_the_invariant(fair: Bool, threshold: Int) -> Claim:
    """A new table satisfies the invariant, under both rule sets."""
    return Claim(given=[threshold >= 0], then=invariant(Rules(fair, threshold), Table()))


@theorem
def every_action_keeps_the_invariant(fair: Bool, threshold: Int) -> Iterator[Claim]:
    """Every legal bet, card and choice keeps the invariant, under both rule sets."""
    step = any_step(Rules(fair, threshold))
    before, played, after = step.before, step.played, step.after
    is_deal = step.action.kind == DEAL
    show = partial(step_in_words, step=step)

    # Z3 cannot compare two sums of 52 flags unaided, so two facts are first proved case by case.
    counts_the_card = played.cards_used == before.cards_used + If(is_deal, 1, 0)
    cases = [Not(is_deal), *(And(is_deal, step.action.what == card) for card in range(PACK_SIZE))]
    yield Claim(given=[step.is_legal], then=_by_cases(counts_the_card, cases), show=show)
    restarts_the_count = after.cards_used == If(step.reshuffles, 0, played.cards_used)
    cases = [step.reshuffles, Not(step.reshuffles)]
    yield Claim(given=[step.is_legal], then=_by_cases(restarts_the_count, cases), show=show)

    # Those facts are all that the rest needs, so it is proved for any numbers in place of the sums.
    counts = [(table.cards_used, z3.FreshInt("count")) for table in (after, played, before)]
    given = [threshold >= 0, step.is_legal, counts_the_card, restarts_the_count]
    given += invariant(step.rules, before).values()
    goals = invariant(step.rules, after)
    yield Claim(
        given=[z3.substitute(each, *counts) for each in given],
        then={name: z3.substitute(goal, *counts) for name, goal in goals.items()},
        show=show,
    )


def _by_cases(goal: Bool, cases: list[Bool]) -> dict[str, Bool]:
    goals = {f"count, case {number}": Implies(case, goal) for number, case in enumerate(cases)}
    return goals | {"the cases cover everything": Or(*cases)}
