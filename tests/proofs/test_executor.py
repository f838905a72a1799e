"""The symbolic executor against ordinary runs of the same code."""

from itertools import product

import pytest
import z3

from cardproof_proofs.logic.claims import Claim, Status, theorem
from cardproof_proofs.logic.terms import Unprovable
from cardproof_proofs.running.prover import prove
from cardproof_proofs.symbolic import SymInt, explore, on_every_path, term_of
from cardproof_spec.logic import Between

A, B = z3.Ints("a b")
SMALL = [Between(-3, A, 3), Between(-3, B, 3)]


def repeated_subtraction(a, b):
    total = 7 + a * 2 - b
    while total >= 4:
        total -= 4
    return total


PROGRAMS = [
    repeated_subtraction,
    lambda a, b: min(a, b) + max(a, 1 - b) + abs(-a),
    lambda a, b: a % 3 + b // 2,
    lambda a, b: (10, 20, 30)[a] + (b or 5),
    lambda a, b: 1 if (a < b) != (a <= 0) and not (a == 2) | (b > 1) else 0,
    lambda a, b: a + (a != b) if (a > 0) & (b >= 0) else b,
]


@pytest.mark.parametrize("program", PROGRAMS)
def test_each_input_takes_one_path_with_the_ordinary_result(program):
    paths = list(explore(lambda: program(SymInt(A), SymInt(B)), SMALL))
    for a, b in product(range(-3, 4), repeat=2):

        def value(term, a=a, b=b):
            if not z3.is_expr(term):
                return term
            known = z3.simplify(z3.substitute(term, (A, z3.IntVal(a)), (B, z3.IntVal(b))))
            return known.py_value()

        (taken,) = [path for path in paths if value(path.condition)]
        if isinstance(taken.result, Exception):
            with pytest.raises(type(taken.result)):
                program(a, b)
        else:
            assert value(term_of(taken.result)) == program(a, b)


def test_an_exception_on_a_possible_path_refutes():
    goals = on_every_path(lambda: (1, 2, 3)[SymInt(A)], lambda result: True, given=SMALL)
    outcome = prove(theorem(lambda: Claim(given=SMALL, then=goals)))
    assert outcome.status is Status.REFUTED
    assert "IndexError" in outcome.detail


def test_a_path_that_was_pruned_wrongly_refutes():
    goals = on_every_path(lambda: bool(SymInt(A) > 0), lambda result: result, given=[A > 0])
    assert "cover every input" in prove(theorem(lambda: Claim(then=goals))).detail


def test_an_unbounded_loop_is_reported():
    with pytest.raises(Unprovable, match="over 500 branches"):
        list(explore(lambda: repeated_subtraction(SymInt(A), 0)))
