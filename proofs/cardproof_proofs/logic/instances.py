"""Assumptions about all cards or all slots, without quantifiers.

Z3 can prove a goal from quantified assumptions but seldom finds a counterexample under them. So a
query gets the instances for the terms that it mentions. Any choice of instances is sound.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import z3

from cardproof_spec.logic import Bool


@dataclass(frozen=True, eq=False)
class ForAll:
    """`fact` holds for all arguments. It is stated for those that `trigger` is applied to."""

    trigger: z3.FuncDeclRef
    fact: Callable[..., Bool]
    # Both are keyed by the id of a term, and hold on to the term so that Z3 cannot reuse the id.
    _uses: dict[int, tuple[z3.ExprRef, dict[int, z3.ExprRef]]] = field(default_factory=dict)
    _instances: dict[int, Bool] = field(default_factory=dict)

    def instances(self, formulas: Iterable[Bool]) -> list[Bool]:
        uses: dict[int, z3.ExprRef] = {}
        for formula in formulas:
            if not isinstance(formula, bool):
                uses |= self._uses_in(formula.as_ast())
        for key in uses.keys() - self._instances.keys():
            self._instances[key] = self.fact(*map(_plain, uses[key].children()))
        return [self._instances[key] for key in uses]

    def _uses_in(self, ast: z3.Ast) -> dict[int, z3.ExprRef]:
        # The C interface is several times faster here than Z3's Python objects.
        context = self.trigger.ctx_ref()
        key = z3.Z3_get_ast_id(context, ast)
        if key not in self._uses:
            term = z3.ExprRef(ast)
            uses: dict[int, z3.ExprRef] = {}
            for index in range(z3.Z3_get_app_num_args(context, ast)):
                uses |= self._uses_in(z3.Z3_get_app_arg(context, ast, index))
            if z3.Z3_get_app_decl(context, ast).value == self.trigger.ast.value:
                uses[key] = term
            self._uses[key] = term, uses
        return self._uses[key][1]


def with_instances(formulas: Sequence[Bool], assumptions: Sequence[ForAll]) -> list[Bool]:
    """Each assumption in turn, for the terms in the formulas and in the instances before it."""
    extended = list(formulas)
    for assumption in assumptions:
        extended += assumption.instances(extended)
    return extended


def _plain(term: z3.ExprRef) -> object:
    return term.as_long() if z3.is_int_value(term) else term
