"""A claim that was stated of unknown values, said of others.

The function is not run again, so what is said is an instance of just what was proved.
"""

from typing import Any

import z3

from cardproof_proofs.burt.symbols import parts
from cardproof_proofs.logic.terms import BOOL, INT, Term
from cardproof_spec.burt.play import Step
from cardproof_spec.canfield.table import Table
from cardproof_spec.logic import Bool

Replacements = list[tuple[z3.FuncDeclRef, Term]]


def terms_of(value: object) -> list[Any]:
    """All that makes up a parameter's value. A table's functions are applied to `z3.Var`s."""
    if isinstance(value, Table):
        one, other = z3.Var(0, INT), z3.Var(1, INT)
        sizes = value.base, value.waste, value.redeals, value.length(one)
        return [INT.cast(each) for each in (*sizes, value.at(one, other), *value.place(one))]
    if isinstance(value, Step):
        return [*parts(value.before), value.action.kind, value.action.what]
    is_single = isinstance(value, int | z3.ExprRef)
    return [value] if is_single else list(vars(value).values())


def replacements(unknown: object, value: object) -> Replacements:
    pairs = zip(terms_of(unknown), terms_of(value), strict=True)
    return [(old.decl(), old.sort().cast(new)) for old, new in pairs]


def replaced(formula: Bool, pairs: Replacements) -> Bool:
    return z3.substitute_funs(BOOL.cast(formula), *pairs) if pairs else formula
