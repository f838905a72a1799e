"""A claim about every table that a game reaches: it holds at the start, and each move keeps it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Final

from cardproof_proofs.burt import unknowns as burt
from cardproof_proofs.canfield.any_pack import for_any_pack
from cardproof_proofs.canfield.any_table import real_numbering, under_any_rules
from cardproof_proofs.canfield.symbols import ANY_RULES
from cardproof_proofs.canfield.unknowns import MOVES, OPENING, TABLE
from cardproof_proofs.logic.claims import Claim
from cardproof_proofs.own.replacing import replaced, replacements
from cardproof_spec.burt.invariant import invariant
from cardproof_spec.burt.play import Step
from cardproof_spec.burt.table import Table as BurtTable
from cardproof_spec.canfield.moves import is_legal
from cardproof_spec.logic import And, Bool, Implies

_STEP_FAILS: Final = (
    "The claim holds before this move and not after it. If no game reaches this table, add to "
    "`then` what rules it out, or prove that by induction and cite it in `using`."
)


def by_induction(
    claim: Claim, lemmas: Bool, within: Callable[[Claim], Claim], of_burt: bool
) -> Iterator[Claim]:
    """The base and the steps. The `lemmas` hold at every table of a game.

    `within(setting)` is that setting, showing the theorem's other parameters as well.
    """
    unknown = burt.any_step(burt.any_rules()) if of_burt else TABLE
    premise = And(lemmas, *claim.given)
    hypothesis = And(lemmas, Implies(premise, And(*claim.goals.values())))

    def goals_at(later: object, known: Bool) -> dict[str, Bool]:
        there = partial(replaced, pairs=replacements(unknown, later))
        return {
            name: Implies(And(known, there(premise)), there(goal))
            for name, goal in claim.goals.items()
        }

    (first, setting), *steps = _of_burt() if of_burt else _of_canfield()
    case = ": ".join(filter(None, [claim.case, "at the start"]))
    yield replace(within(setting), case=case, then=goals_at(first, True))
    for later, setting in steps:
        case = ": ".join(filter(None, [claim.case, f"the induction's step, {setting.case}"]))
        step = replace(within(setting), case=case, then=goals_at(later, hypothesis))
        yield replace(step, can_refute=False, advice=_STEP_FAILS)


def _of_canfield() -> Iterator[tuple[object, Claim]]:
    yield OPENING, for_any_pack(True)
    for kind, move in MOVES.items():
        given = [is_legal(ANY_RULES, TABLE, move)]
        setting = under_any_rules(given=given, then=True, case=kind, moves=[move])
        yield move.after(ANY_RULES, TABLE), setting


def _of_burt() -> Iterator[tuple[object, Claim]]:
    step = burt.any_step(burt.any_rules())
    first = Step(step.rules, BurtTable(), step.action)
    later = Step(step.rules, step.after, burt.any_action("next"))
    for each, earlier in (first, []), (later, burt.of_every_step(step, True).given):
        given = [*earlier, *invariant(each.rules, each.before).values(), each.is_legal]
        show = partial(burt.step_in_words, step=each)
        yield each, Claim(given=[*given, real_numbering()], then=True, case="an action", show=show)
