"""Checks that the proofs explore every `Rules` and every `Move` that the engine lets one make."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields
from itertools import product
from typing import Any, Final, get_args

import z3

from cardproof.canfield import Move, Rules
from cardproof.canfield.moves import Kind
from cardproof.canfield.rules import FIELD_VALUES
from cardproof.cards import PACK
from cardproof.errors import InvalidInputError
from cardproof_proofs.canfield.bridge import EngineRules, spec_rules
from cardproof_proofs.canfield.stand_ins import SymMove
from cardproof_proofs.canfield.symbols import ANY_RULES
from cardproof_proofs.symbolic import give_up
from cardproof_proofs.symbolic.places import place_of
from cardproof_proofs.symbolic.plain import check_explored, check_fields
from cardproof_spec.canfield import moves
from cardproof_spec.canfield import rules as spec
from cardproof_spec.canfield.table import TABLEAU
from cardproof_spec.logic import And, Bool, Or

# A constructor is outside the subset, so it is only probed for values that it does not declare.
_PROBES: Final = (None, False, True, *range(-4, 53), 1.0, 3.0, "", "any", "none")


def check_rules() -> None:
    names = EngineRules.fields
    check_explored(Rules, "field", [each.name for each in fields(Rules)], names)
    check_explored(Rules, "field", FIELD_VALUES, names)
    check_fields(Rules, names)
    choices = []
    for name in names:
        accepted = [each for each in _PROBES if _accepts(Rules, **{name: each})]
        declared = {
            value: spec_rules(Rules(**{name: value}))  # type: ignore[arg-type]
            for value in FIELD_VALUES[name]
            if _accepts(Rules, **{name: value})
        }
        supported = filter(spec.is_supported, declared.values())
        values = [getattr(EngineRules(each, bool).known(), name) for each in supported]
        check_explored(Rules, f"`{name}` of", [*FIELD_VALUES[name], *accepted], values)
        choices.append(_is_one_of(list(declared.values())))
    solver = z3.SimpleSolver()
    if solver.check(And(*choices) != spec.is_supported(ANY_RULES)) != z3.unsat:
        give_up("the spec's rule sets are not just those of the engine", place_of(Rules))


def _is_one_of(rule_sets: Sequence[spec.Rules]) -> Bool:
    """`ANY_RULES` equals one of these in the fields in which they differ."""
    names = [name for name in vars(ANY_RULES) if len({vars(each)[name] for each in rule_sets}) > 1]
    return Or(
        *(And(*(vars(ANY_RULES)[name] == vars(each)[name] for name in names)) for each in rule_sets)
    )


def check_moves() -> None:
    check_explored(Move, "field", [each.name for each in fields(Move)], SymMove.fields)
    check_fields(Move, SymMove.fields)
    to_piles = (moves.ToTableau(0, zone) for zone in TABLEAU)
    of_the_spec: list[moves.Move] = [moves.Deal(), moves.Redeal(), moves.ToFoundation(0), *to_piles]
    explored = [*map(SymMove, of_the_spec)]
    check_explored(Move, "kind", get_args(Kind), [each.kind for each in explored])
    tried = product([*get_args(Kind), ""], (None, PACK[0], str(PACK[0])), _PROBES)
    check_explored(
        Move,
        "parts",
        [parts for parts in tried if _accepts(Move, *parts)],
        [(each.kind, None if each.card is None else PACK[0], each.pile) for each in explored],
    )


def _accepts(constructor: Any, *parts: object, **named: object) -> bool:
    with suppress(InvalidInputError, TypeError):
        constructor(*parts, **named)
        return True
    return False
