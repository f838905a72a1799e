"""Runs the engine's transition on the stand-ins, and compares what comes back with the spec."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any, Final

from cardproof import burt
from cardproof.burt import transition
from cardproof_proofs.burt.bridge import PHASES, agrees
from cardproof_proofs.burt.stand_ins import NewCards, SymCard, SymCardSet, SymHand, number_of_card
from cardproof_proofs.symbolic import Program, SymInt, decide, explore, term_of, type_name
from cardproof_proofs.symbolic.plain import check_cards, check_enum
from cardproof_spec.burt.cards import points
from cardproof_spec.burt.play import Step
from cardproof_spec.burt.table import BET, BETTING, CHOOSING, DEAL, TABLE_LIMIT, Table
from cardproof_spec.logic import And, Bool, Not, Or

_TYPES: Final = {
    "opening": "Layout",
    **dict.fromkeys(("bet", "deal", "choose"), "Layout or Refusal"),
    "value": "int or Rank",
    "last_digit": "int",
    "computer_draws": "bool",
    "outcome_of": "Outcome",
    "total": "int",
    "max_bet": "int",
    "needs_card": "bool",
    "Layout.phase": "Phase",
    "Layout.player_bank": "int",
    "Layout.computer_bank": "int",
    "Layout.stake": "int",
    "Layout.player": "tuple[Card]",
    "Layout.computer": "tuple[Card]",
    "Layout.used": "frozenset",
    "Layout.shuffles": "int",
    "Layout.last_hand": "Hand or None",
    "Hand.stake": "int",
    "Hand.player_cards": "tuple[Card]",
    "Hand.computer_cards": "tuple[Card]",
    "Hand.player_total": "int",
    "Hand.computer_total": "int",
    "Hand.outcome": "Outcome",
    "Hand.gain": "int",
    "Hand.reshuffled": "bool",
}

LAST_HANDS: Final = (None, SymHand())


def _is_out_of_turn(step: Step) -> Bool:
    table, kind = step.before, step.action.kind
    if kind == DEAL:
        return Not(table.needs_card)
    return table.phase != (BETTING if kind == BET else CHOOSING)


def _of_a_bet(is_true: Callable[[Step, Any], Bool]) -> Callable[[Step], Bool]:
    return lambda step: And(step.action.kind == BET, is_true(step, step.action.what))


_GROUNDS: Final[Mapping[str, Callable[[Step], Bool]]] = {
    "OUT_OF_TURN": _is_out_of_turn,
    "OVER_LIMIT": _of_a_bet(lambda step, amount: amount > TABLE_LIMIT),
    "OVER_PLAYER_BANK": _of_a_bet(lambda step, amount: amount > step.before.player_bank),
    "OVER_COMPUTER_BANK": _of_a_bet(
        lambda step, amount: And(step.rules.fair, amount > step.before.computer_bank)
    ),
    "UNDER_ONE_DOLLAR": _of_a_bet(lambda step, amount: And(step.rules.fair, amount < 1)),
    "ALREADY_DEALT": lambda step: And(
        step.action.kind == DEAL, step.before.has_used(step.action.what)
    ),
}


@cache
def engine() -> Program:
    """`transition.py`, once it and all that it reads have been checked."""
    check_cards()
    check_enum(burt.Rules, ("FAIR", "ORIGINAL"))
    members = {
        "Phase": [phase.upper().replace("-", "_") for phase in PHASES],
        "Outcome": ("WIN", "LOSE", "PUSH"),
        "Refusal": _GROUNDS,
    }
    program = Program(transition, _TYPES, members, set_of=NewCards, empty_set=SymCardSet.empty)
    program.intercept("value", partial(_value, program))
    return program


def _value(program: Program, card: object, /) -> SymInt:
    """The engine's `value`, on one path: six cards would otherwise multiply every path by 64.

    The branch is impossible if `value` is right, and Z3 has to prove that, as of any other.
    """
    wanted = points(number_of_card(card))
    right = (
        And(path.condition, term_of(path.result) == wanted)
        for path in explore(partial(program.call, "value", card))
        if not isinstance(path.result, Exception)
    )
    if not decide(Or(*right)):
        raise ValueError("`value` is not the spec's")
    return SymInt(wanted, "int or Rank")


def layout_of(table: Table, shape: tuple[int, int, int], last_hand: object) -> Any:
    """A table that has this phase and these numbers of cards, in the engine's form."""
    phase, player, computer = shape
    program = engine()
    fields = {
        "phase": next(each for each in transition.Phase if PHASES[each] == phase),
        "player_bank": SymInt(table.player_bank),
        "computer_bank": SymInt(table.computer_bank),
        "stake": SymInt(table.stake),
        "player": tuple(map(SymCard, table.player[:player])),
        "computer": tuple(map(SymCard, table.computer[:computer])),
        "used": SymCardSet(table),
        "shuffles": SymInt(table.shuffles),
        "last_hand": last_hand,
    }
    return program.record("Layout", fields)


def is_refusal(result: object) -> bool:
    return type_name(result) == "Refusal"


def as_specified(step: Step, before: Any, result: Any) -> Bool:
    """A layout comes back only for a legal action, and a refusal gives a true reason."""
    if is_refusal(result):
        return And(Not(step.is_legal), _GROUNDS[result.name](step))
    return agrees(step, before, result)
