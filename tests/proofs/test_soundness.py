"""No use of the kernel's rules gives False: neither the known tricks, nor random steps."""

import random
from contextlib import suppress
from itertools import count

import pytest
import z3

from cardproof_proofs.logic import kernel
from cardproof_proofs.logic.claims import Status, derived
from cardproof_proofs.logic.tactics import Definition
from cardproof_proofs.logic.terms import BOOL, INT, WORD, Refused, variable
from cardproof_proofs.running.prover import prove as decide
from cardproof_proofs.running.runs import with_support

FALSE = z3.BoolVal(False)
N, M, FLAG = variable("n", INT), variable("m", INT), variable("n", BOOL)
BITS = variable("n", z3.BitVecSort(2))
_names = (f"soundness{number}" for number in count())


def define(body, measure=(), by=lambda goal: (), parameters=(N,)):
    return kernel.define(next(_names), parameters, INT, body, measure, by)


def recursive_function():
    function, x = z3.RecFunction(next(_names), INT, INT), z3.Int("x")
    z3.RecAddDefinition(function, [x], function(x) + 1)
    return function


def defined_again(from_the_body):
    name = next(_names)

    def again(_):
        kernel.define(name, [N], INT, lambda f: 1)

    def body(f):
        from_the_body and again(f)
        return z3.If(N <= 0, 0, f(N - 1))

    kernel.define(name, [N], INT, body, [N], again)


def namesake_of_a_defined_function():
    function, _ = define(lambda f: 1)
    define(lambda f: z3.Function(function.name(), BOOL, INT)(True))


def namesake_of_itself():
    define(lambda f: z3.Function(f.name(), INT, INT, INT)(N, N))


def ends_by_assumption():
    absurd = kernel.suppose("Anything.", FALSE)
    define(lambda f: f(N) + 1, [N], lambda goal: [absurd])


def subclass_of_fact():
    forgery = type("Forgery", (kernel.Fact,), {"__post_init__": lambda *_: None})
    kernel.prove(FALSE, [forgery(None, "prove", FALSE)])


def discharged(premise, assumption, proof):
    return kernel.discharge(kernel.suppose("It.", assumption), premise, [kernel.prove(proof)])


Y, P = z3.Ints("y p")
TRICKS = {
    "a free variable with a parameter's name": lambda: define(lambda f: z3.If(FLAG, 1, 0)),
    "the same in a measure": lambda: define(lambda f: f(N), [BITS]),
    "the same by the tactics": lambda: Definition(
        next(_names), [N], BOOL, lambda: variable("n", WORD) == 0
    ).equation(0),
    "a parameter twice": lambda: define(lambda f: N, parameters=[N, N]),
    "a term for a parameter": lambda: define(lambda f: 0, parameters=[N + 1]),
    "a function named as a variable": lambda: define(lambda f: z3.Function("?n", INT, INT)(N)),
    "a fresh variable that prints alike": lambda: define(lambda f: z3.FreshInt("?n")),
    "a namesake of a defined function": namesake_of_a_defined_function,
    "a namesake of itself": namesake_of_itself,
    "recursion in a map": lambda: define(lambda f: z3.Map(f, z3.K(INT, N))[0] + 1),
    "recursion in an array": lambda: define(
        lambda f: z3.ArrayRef(z3.Z3_mk_as_array(f.ctx_ref(), f.ast))[N] + 1
    ),
    "a variable under a lambda": lambda: define(lambda f: z3.Lambda([Y], M)[0]),
    "defined again while it ends": lambda: defined_again(False),
    "defined again in its body": lambda: defined_again(True),
    "it ends by an assumption": ends_by_assumption,
    "Z3's own recursion in a goal": lambda: kernel.prove(recursive_function()(0) == 7),
    "Z3's own recursion in an instance": lambda: kernel.prove(N == N).at(
        {N: recursive_function()(0)}
    ),
    "Z3's own recursion in a measure": lambda: kernel.prove(
        FALSE, measure=[recursive_function()(N)], given=[{N: N}]
    ),
    "Z3's own recursion in an example": lambda: kernel.give_example(
        P.decl(), recursive_function()(0)
    ),
    "a quantifier": lambda: kernel.prove(z3.Exists([Y], Y > N)),
    "a bound variable": lambda: kernel.prove(N == N).at({N: z3.Var(0, INT)}),
    "a power": lambda: kernel.prove(N**N == 0),
    "a sort that may be finite": lambda: kernel.prove(
        z3.Distinct(*z3.Consts("a b", z3.DeclareSort("Few")))
    ),
    "another context": lambda: kernel.prove(z3.BoolVal(True, z3.Context())),
    "an example for an operator": lambda: kernel.give_example((P < 0).decl(), z3.BoolVal(True)),
    "an example for a literal": lambda: kernel.give_example(FALSE.decl(), z3.BoolVal(True)),
    "an example for a variable": lambda: kernel.give_example(N.decl(), z3.IntVal(0)),
    "an example with a stray argument": lambda: kernel.give_example(P.decl(), z3.Var(0, INT)),
    "a subclass of Fact": subclass_of_fact,
    "a supposition about a variable": lambda: kernel.suppose("It is 0.", N == 0),
    "a premise with a variable": lambda: discharged(N == 0, P == 0, z3.Implies(N == 0, P == 0)),
    "a proof from another premise": lambda: discharged(P > 0, FALSE, z3.Implies(FALSE, FALSE)),
}


@pytest.mark.parametrize("trick", TRICKS)
def test_a_known_trick_is_refused(trick):
    with pytest.raises(Refused):
        TRICKS[trick]()


def test_a_nested_recursion_that_need_not_end_proves_nothing():
    _, equation = define(lambda f: z3.If(N <= 0, 1, f(f(N - 1)) + 1), [N])
    absurd = kernel.prove(FALSE, [equation.at({N: 0}), equation.at({N: 1})])
    assert decide(derived(lambda: absurd)).status is Status.REFUTED


def test_discharging_takes_away_only_what_the_premise_gives():
    positive, large = kernel.suppose("Positive.", P > 0), kernel.suppose("Large.", P > 9)
    both = kernel.prove(P > 9, [positive, large])
    left = kernel.discharge(both, P > 5, [kernel.prove(z3.Implies(P > 5, P > 0))])
    assert left.assumptions == large.assumptions
    circular = kernel.prove(z3.Implies(P > 5, P > 9), [large])
    assert kernel.discharge(large, P > 5, [circular]).assumptions == large.assumptions


@pytest.mark.parametrize("is_cited_too", [False, True])
def test_a_false_fact_is_not_skipped_for_its_namesake(is_cited_too):
    def stating(claim):
        @derived
        def bound():
            return kernel.prove(claim)

        return bound

    honest = stating(z3.BoolVal(True))

    @derived
    def top():
        return kernel.prove(FALSE, [*([honest()] if is_cited_too else []), stating(FALSE)()])

    known = {each.name: each for each in (honest, top)}
    found = with_support([top.name], lambda names: (decide(known[name]) for name in names))
    assert {each.name: each.status for each in found}[top.name] is not Status.PROVED


def holds(formula):
    solver = z3.SimpleSolver()
    solver.set(rlimit=300_000)
    return solver.check(z3.Not(formula)) == z3.unsat


class Rambler:
    """Takes random steps, and keeps each fact that the kernel makes and Z3 confirms."""

    def __init__(self, seed):
        self.chance, self.functions, self.facts = random.Random(seed), [], []
        self.recursions = self.inductions = 0

    def number(self, depth, itself=()):
        pick, more = self.chance.choice, lambda: self.number(depth - 1, itself)
        if not depth:
            return pick([N, N, N, N, M, z3.IntVal(0), z3.IntVal(1)])
        call = pick([*self.functions, *itself, *itself, lambda n: n + 1])
        return pick(
            [
                lambda: call(N - 1),
                lambda: call(more()),
                lambda: more() + pick([1, -1]),
                lambda: z3.If(N <= 0, self.number(0), more()),
                lambda: z3.If(N <= 0, self.number(0), call(N - 1) + 1),
                lambda: z3.If(self.truth(depth - 1, itself), more(), more()),
                lambda: z3.Map(call, z3.K(INT, N))[0] if itself and call is itself[0] else N,
            ]
        )()

    def truth(self, depth, itself=()):
        one, other = self.number(depth, itself), self.number(0)
        return self.chance.choice([one == other, one != other, one >= other, FLAG, BITS == 0])

    def measure(self):
        parts = [N, N, N, -N, N + 1, M, BITS, z3.IntVal(3)]
        return self.chance.sample(parts, self.chance.choice([0, 1, 1, 1, 2]))

    def values(self):
        pick = self.chance.choice
        others = {M: self.number(0), FLAG: pick([True, False]), BITS: BITS - 1}
        return {N: pick([N - 1, N - 1, N, N + 1, self.number(1)])} | others

    def cited(self):
        return [each.at(values) for each in self.facts[-6:] for values in ({}, self.values())]

    def step(self):
        if self.chance.random() < 0.5:
            function, fact = define(lambda f: self.number(2, [f]), self.measure())
        else:
            function, goal = None, z3.Or(N < 0, self.truth(1))
            fact = kernel.prove(goal, self.cited(), self.measure(), [self.values(), {N: N - 1}])
        if fact.query is None or holds(z3.Not(fact.query)):
            self.facts.append(fact)
            self.functions += [function] if function is not None else []
            self.recursions += function is not None and fact.query is not None
            self.inductions += function is None and not holds(fact.formula)

    def has_false(self):
        grid = [{N: n, M: m, FLAG: bool(m), BITS: m} for n in range(-1, 4) for m in (0, 1)]
        absurd = kernel.prove(FALSE, [fact.at(values) for fact in self.facts for values in grid])
        return holds(z3.Not(absurd.query))


def ramble(seed):
    rambler = Rambler(seed)
    for _ in range(25):
        with suppress(Refused):
            rambler.step()
    return rambler


@pytest.mark.slow
def test_random_definitions_instances_and_inductions_never_give_false():
    ramblers = [ramble(seed) for seed in range(60)]
    assert [seed for seed, each in enumerate(ramblers) if each.has_false()] == []
    assert sum(each.recursions for each in ramblers) >= 15
    assert sum(each.inductions for each in ramblers) >= 10


@pytest.mark.parametrize(
    ("part", "broken"),
    [
        ("_is_less", lambda one, other: z3.BoolVal(True)),
        ("_is_less", lambda one, other: one[0] < other[0] if one else FALSE),
        ("_signature", lambda use: (use.operator,)),
    ],
    ids=["no measure need fall", "a measure has no floor", "symbols are compared by name"],
)
def test_random_steps_do_give_false_in_a_broken_kernel(monkeypatch, part, broken):
    monkeypatch.setattr(kernel, part, broken)
    assert any(ramble(seed).has_false() for seed in range(200))
