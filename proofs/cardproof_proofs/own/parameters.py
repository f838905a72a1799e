"""What a parameter of a user's theorem stands for, by its annotation."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, Final, TypeAlias, get_args

import z3

from cardproof import cards
from cardproof.canfield.rules import rule_fields
from cardproof.errors import InvalidInputError
from cardproof_proofs.burt import unknowns as burt
from cardproof_proofs.canfield.any_pack import for_any_pack
from cardproof_proofs.canfield.any_table import real_numbering, under_any_rules
from cardproof_proofs.canfield.bridge import EngineRules, engine_move
from cardproof_proofs.canfield.symbols import ANY_RULES
from cardproof_proofs.canfield.unknowns import OPENING, TABLE
from cardproof_proofs.logic.claims import Claim, Example
from cardproof_spec.burt.play import Step
from cardproof_spec.canfield.cards import is_card, is_rank
from cardproof_spec.canfield.moves import (
    Deal,
    Move,
    Redeal,
    ToFoundation,
    ToTableau,
    is_well_formed,
)
from cardproof_spec.canfield.rules import Rules, is_supported
from cardproof_spec.canfield.table import Table
from cardproof_spec.logic import Bool, Int

Card: TypeAlias = Annotated[Int, "a card"]
Rank: TypeAlias = Annotated[Int, "a rank"]
Opening: TypeAlias = Annotated[Table, "just dealt"]
BurtStep: TypeAlias = Step

_ANNOTATIONS: Final = (
    "Int, Bool, Card, Rank, Move, a kind of move, Rules, Table, Opening or BurtStep"
)
MOST_MOVES: Final = 3
_MAY_BE_UNREACHABLE: Final = "This table is valid, but may be unreachable in a game."
_ONLY_IN_GAMES: Final = "To claim it only of the tables that a game reaches, use @by_induction."


@dataclass(frozen=True)
class Unknown:
    """One shape of a parameter's value. A `Move` has four, and all else has one."""

    value: object
    given: Bool = True
    show: Callable[[Example], object] | None = None
    """None where the setting's picture has it."""


@dataclass(frozen=True)
class Parameters:
    shapes: dict[str, list[Unknown]]
    setting: Claim
    """What is assumed of the rules and the table, and how an example of them is found and shown."""


def parameters_of(statement: Callable[..., Any]) -> Parameters:
    declared = inspect.signature(statement, eval_str=True).parameters
    kinds = [each.annotation for each in declared.values()]
    shapes = {name: list(_shapes(name, each.annotation)) for name, each in declared.items()}
    if sum(map(kinds.count, (Table, Opening, BurtStep))) > 1 or kinds.count(Rules) > 1:
        raise InvalidInputError(
            "a theorem takes at most one Rules, and one Table, Opening or BurtStep"
        )
    if kinds.count(Move) > MOST_MOVES:
        raise InvalidInputError(f"a theorem takes at most {MOST_MOVES} moves of unknown kind")
    if BurtStep in kinds and Rules in kinds:
        raise InvalidInputError("Rules are Canfield's; a BurtStep has its own, as step.rules")
    return Parameters(shapes, _setting(kinds))


def _setting(kinds: list[object]) -> Claim:
    if Table in kinds:
        return replace(under_any_rules(then=True), advice=_ONLY_IN_GAMES)
    if Opening in kinds:
        return for_any_pack(True)
    if BurtStep in kinds:
        step = burt.of_every_step(burt.any_step(burt.any_rules()), True)
        return Claim(
            given=[*step.given, real_numbering()],
            then=True,
            show=lambda example: f"{step.show(example)}\n{_MAY_BE_UNREACHABLE}",
            advice=_ONLY_IN_GAMES,
        )
    show = _rules_in_words if Rules in kinds else lambda example: ""
    return Claim(given=[is_supported(ANY_RULES), real_numbering()], then=True, show=show)


def _rules_in_words(example: Example) -> str:
    fields = rule_fields(EngineRules(ANY_RULES, example.truth).known(example.number))
    return f"{'rules':12}" + " ".join(f"{name}={value}" for name, value in fields.items())


def _shapes(name: str, kind: object) -> Iterator[Unknown]:
    # The prime keeps a parameter such as `waste` apart from the table's symbol of that name.
    number = z3.Int(f"{name}'")
    if kind in (Int, int):
        yield Unknown(number, show=lambda example: example.number(number))
    elif kind in (Bool, bool):
        truth = z3.Bool(f"{name}'")
        yield Unknown(truth, show=lambda example: example.truth(truth))
    elif kind == Card:
        yield Unknown(number, is_card(number), lambda example: cards.PACK[example.number(number)])
    elif kind == Rank:
        yield Unknown(number, is_rank(number), lambda example: _rank_name(example.number(number)))
    elif kind == Move or kind in get_args(Move):
        target = z3.Int(f"{name}'target")
        for move in Deal(), Redeal(), ToFoundation(number), ToTableau(number, target):
            if kind in (Move, type(move)):
                yield Unknown(move, is_well_formed(move), partial(_move_in_words, move))
    elif kind is BurtStep:
        yield Unknown(burt.any_step(burt.any_rules()))
    elif kind in (Rules, Table, Opening):
        yield Unknown(ANY_RULES if kind is Rules else TABLE if kind is Table else OPENING)
    else:
        raise InvalidInputError(f"annotate {name} with cardproof_proofs.api's {_ANNOTATIONS}")


def _rank_name(number: int) -> str:
    return cards.Rank(number).name.lower()


def _move_in_words(move: Move, example: Example) -> str:
    return str(engine_move(move, example.number))
