"""Single questions to Z3."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final, Literal

import z3

from cardproof_proofs.logic.claims import Example
from cardproof_spec.logic import And, Bool

Answer = Literal["sat", "unsat", "unknown"]

# Z3's own count of work, not seconds, so that a busy machine gives the same answers.
# An unlucky search can run a thousand times as long as a lucky one, so each limit is a fresh start.
WORK_LIMITS: Final = tuple(2_000_000 * 2**attempt for attempt in range(8))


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
    for attempt, work in enumerate(WORK_LIMITS):
        # In a context of its own, the search does not depend on what was asked before.
        context = z3.Context()
        solver = (z3.Solver if attempt % 2 else z3.SimpleSolver)(ctx=context)
        solver.set(rlimit=work, random_seed=attempt, ctrl_c=False)
        solver.add(formula.translate(context))
        result = solver.check()
        if result == z3.sat:
            return Query(label, formula, "sat", Example(solver.model().translate(formula.ctx)))
        if result == z3.unsat:
            return Query(label, formula, "unsat", None)
    return Query(label, formula, "unknown", None)
