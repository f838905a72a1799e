"""Single questions to Z3."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final, Literal

import z3

from cardproof_proofs.claims import Example
from cardproof_spec.logic import And, Bool

Answer = Literal["sat", "unsat", "unknown"]

# Z3's own count of work, not seconds, so that a busy machine gives the same answers.
WORK_LIMIT: Final = 500_000_000


@dataclass(frozen=True)
class Query:
    label: str
    formula: z3.BoolRef
    answer: Answer
    example: Example | None

    def as_smtlib(self) -> str:
        context = self.formula.ctx_ref()
        text = z3.Z3_benchmark_to_smtlib_string(
            context, self.label, "ALL", self.answer, "", 0, (z3.Ast * 0)(), self.formula.as_ast()
        )
        return str(text)


def ask(label: str, formulas: Iterable[Bool]) -> Query:
    """Whether the formulas can all hold."""
    formula = z3.BoolSort().cast(And(*formulas))
    # In a context of its own, the search does not depend on what was asked before.
    context = z3.Context()
    solver = z3.Solver(ctx=context)
    solver.set(rlimit=WORK_LIMIT, ctrl_c=False)
    solver.add(formula.translate(context))
    result = solver.check()
    if result == z3.sat:
        return Query(label, formula, "sat", Example(solver.model().translate(formula.ctx)))
    return Query(label, formula, "unsat" if result == z3.unsat else "unknown", None)
