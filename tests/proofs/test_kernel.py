"""The kernel proves what is true, and no misuse of its rules proves what is false."""

import re
from itertools import count
from pathlib import Path

import pytest
import z3

import cardproof_proofs
from cardproof_proofs import statement
from cardproof_proofs.logic import kernel
from cardproof_proofs.logic.claims import Status, derived
from cardproof_proofs.logic.tactics import definition, implicit, lemma, prove, recursive, unfold
from cardproof_proofs.logic.terms import Unprovable, Word, variable
from cardproof_proofs.running.prover import prove as decide
from cardproof_proofs.running.runs import with_support
from cardproof_proofs.statement import Assumption
from cardproof_spec.logic import If, Implies, Int

N = variable("n", z3.IntSort())
_names = (f"test{number}" for number in count())


def outcome(fact):
    return decide(derived(lambda: fact))


def define(body, measure=(N,)):
    return kernel.define(next(_names), [N], z3.IntSort(), body, measure)


@recursive(lambda n: [n])
def triangle(n: Int) -> Int:
    return If(n <= 0, 0, n + triangle(n - 1))


def test_an_induction_proves_what_one_query_cannot():
    goal, by = Implies(N >= 0, triangle(N) >= N), [triangle.equation(N)]
    assert outcome(prove(goal, by)).status is Status.REFUTED
    assert outcome(prove(goal, by, measure=[N], given=[{N: N - 1}])).status is Status.PROVED


def test_a_definition_is_opaque_until_it_is_cited():
    assert outcome(prove(triangle(0) == 0)).status is Status.REFUTED
    assert outcome(prove(triangle(0) == 0, [triangle.equation(0)])).status is Status.PROVED


@pytest.mark.parametrize(
    ("goal", "measure", "step"),
    [(N != N, [N], N), (N != N, [N], N - 1), (N < 0, [N], N + 1), (N != N, [], N - 1)],
    ids=["no smaller", "no floor", "upwards", "no measure"],
)
def test_a_circular_induction_is_refuted(goal, measure, step):
    assert outcome(prove(goal, measure=measure, given=[{N: step}])).status is Status.REFUTED


def test_an_induction_on_a_word_does_not_wrap_round():
    @derived
    def nothing_holds(word: Word):
        return prove(word != word, measure=[word], given=[{word: word - 1}])

    assert decide(nothing_holds).status is Status.REFUTED


def test_a_measure_cannot_be_a_fraction():
    half = variable("half", z3.RealSort())
    with pytest.raises(ValueError, match="the sort Real"):
        prove(half <= 0, measure=[half], given=[{half: half / 2}])
    with pytest.raises(ValueError, match="whole numbers"):
        prove(N <= 0, measure=[N > 0], given=[{N: N - 1}])


@pytest.mark.parametrize("body", [lambda f: f(N) + 1, lambda f: If(N == 0, 0, f(N - 1))])
def test_a_recursion_that_need_not_end_proves_nothing(body):
    _, equation = define(body)
    assert outcome(prove(True, [equation])).status is Status.REFUTED


def test_a_definition_cannot_be_made_to_contradict():
    with pytest.raises(ValueError, match="may not use"):
        define(lambda f: variable("other", z3.IntSort()))
    with pytest.raises(ValueError, match="may not use"):
        define(lambda f: z3.Function("$later", z3.IntSort(), z3.IntSort())(N))
    with pytest.raises(ValueError, match="may not use"):
        define(lambda f: f(N) + 1, measure=[variable("other", z3.IntSort())])
    kernel.define("once", [N], z3.IntSort(), lambda f: 1)
    with pytest.raises(ValueError, match="twice"):
        kernel.define("once", [N], z3.IntSort(), lambda f: 2)


def test_only_variables_are_instantiated_and_only_facts_cited():
    fixed = z3.Int("fixed")
    with pytest.raises(ValueError, match="only a variable"):
        prove(fixed == fixed).at({fixed: 1})
    with pytest.raises(ValueError, match="only a fact"):
        prove(False, [z3.BoolVal(False)])
    with pytest.raises(ValueError, match="only the kernel"):
        kernel.Fact(object(), "prove", z3.BoolVal(False))


def test_no_module_reaches_into_the_kernel():
    for file in Path(cardproof_proofs.__file__).parent.rglob("*.py"):
        text = file.read_text(encoding="utf-8")
        assert file.name == "kernel.py" or not re.search(r"\b_KEY\b|\bFact\(", text), file


def test_assumptions_are_listed_and_must_hold_of_the_one_example(monkeypatch):
    size = z3.Int("test.size")
    stated = {"It is large.": size > 3, "It is small.": size < 3, "All are five.": size == N}
    allowed = [Assumption(words, lambda it=it: it) for words, it in stated.items()]
    monkeypatch.setattr(statement, "assumptions_for", lambda name: allowed)
    kernel.give_example(size.decl(), z3.IntVal(5))
    large, small = kernel.assume("It is large.", size > 3), kernel.assume("It is small.", size < 3)
    sound = outcome(prove(size > 0, [large]))
    assert (sound.status, sound.assumptions) == (Status.PROVED, ("It is large.",))
    empty = outcome(prove(False, [large, small]))
    assert empty.status is Status.UNKNOWN and "false of the example: It is small." in empty.detail
    assert outcome(kernel.assume("All are five.", size == N)).status is Status.UNKNOWN
    with pytest.raises(ValueError, match="one plain value"):
        kernel.give_example(size.decl(), z3.IntVal(2))
    with pytest.raises(ValueError, match="one plain value"):
        kernel.give_example(z3.Int("test.other").decl(), N)


def test_a_definition_has_an_implicit_parameter_only_if_it_speaks_of_it():
    stride = implicit("stride", z3.IntSort())

    @recursive(lambda n: [n])
    def walked(n: Int) -> Int:
        return If(n <= 0, 0, stride + walked(n - 1))

    @definition
    def same(stride: Int) -> Int:
        return stride

    steps = [walked.equation(n, stride=length) for n in (0, 1) for length in (2, 3)]
    assert outcome(prove(walked(1, stride=3) == 3, steps)).status is Status.PROVED
    assert outcome(prove(walked(1) == 3, steps)).status is Status.REFUTED
    assert outcome(prove(False, steps)).status is Status.REFUTED
    assert outcome(unfold(same(1, stride=2) == same(1))).status is Status.PROVED


def test_a_false_lemma_sinks_every_theorem_that_rests_on_it():
    @lemma
    def wrong(n: Int):
        return prove(n > 0)

    @derived
    def middle(n: Int):
        return prove(n >= 0, [wrong(n)])

    @derived
    def top():
        return prove(False, [middle(-1)])

    theorems = {each.name: each for each in (middle, top)}
    found = with_support([top.name], lambda names: (decide(theorems[name]) for name in names))
    assert [(each.name, each.status) for each in found] == [
        (middle.name, Status.REFUTED),
        (top.name, Status.UNKNOWN),
    ]


def test_code_that_cannot_be_followed_fails_with_its_cause():
    @derived
    def stuck():
        raise Unprovable("line 3 is beyond the subset")

    found = decide(stuck)
    assert (found.status, found.detail) == (Status.UNKNOWN, "line 3 is beyond the subset")
