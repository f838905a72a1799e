"""How a theorem is written.

    @theorem
    def doubling_grows(n: Int) -> Claim:
        '''A positive number is less than its double.'''
        return Claim(given=[n > 0], then=n < 2 * n)

Each parameter, an `Int` or a `Bool`, stands for every value. A theorem with several cases yields a
`Claim` for each. `@false_claim` marks a statement that Z3 must refute.

A theorem that needs other theorems or an induction is `@derived`: it returns a `Fact` of the
kernel, and is a lemma that other proofs can cite. See `tactics`.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import wraps
from typing import Any

import z3

from cardproof_proofs.logic.instances import ForAll
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import Lemma
from cardproof_spec.logic import Bool, Int


class Status(StrEnum):
    PROVED = "proved"
    REFUTED = "refuted"
    UNKNOWN = "unknown"


class Example:
    """The values that Z3 found for a claim's symbols."""

    def __init__(self, model: z3.ModelRef) -> None:
        self._model = model

    def number(self, term: Int) -> int:
        if isinstance(term, int):
            return term
        return int(self._model.eval(term, model_completion=True).as_long())

    def truth(self, formula: Bool) -> bool:
        if isinstance(formula, bool):
            return formula
        return bool(z3.is_true(self._model.eval(formula, model_completion=True)))

    def __str__(self) -> str:
        constants = (symbol for symbol in self._model.decls() if symbol.arity() == 0)
        return ", ".join(sorted(f"{symbol} = {self._model[symbol]}" for symbol in constants))


Search = Callable[[Sequence[Bool]], Example | None]
"""Asks Z3 for a model of some formulas."""

Completion = Callable[[Sequence[Bool], Search], Example | None]
"""Finds a model of some formulas in which every instance of a claim's `for_all` holds too."""


@dataclass(frozen=True, kw_only=True)
class Claim:
    """Whenever all of `given` holds, so does `then`. `given` must be satisfiable."""

    given: Sequence[Bool] = ()
    then: Bool | Mapping[str, Bool]
    """One goal, or several by name. Each is a query of its own."""
    case: str = ""
    """Tells apart the claims of one theorem."""
    show: Callable[[Example], str] = str
    """Puts a counterexample into words."""
    for_all: Sequence[ForAll] = ()
    """More assumptions, of which each query gets the instances that bear on it."""
    complete: Completion | None = None
    """Needed with `for_all`, as a model of some instances may break others."""
    using: Sequence[Any] = ()
    """In a user's theorem: calls of other theorems, which the proof may take as known."""
    can_refute: bool = True
    """A counterexample to the step of an induction does not refute the theorem."""
    advice: str = ""
    """What to try after a counterexample."""

    @property
    def goals(self) -> Mapping[str, Bool]:
        return self.then if isinstance(self.then, Mapping) else {"": self.then}


Statement = Callable[..., Claim | Iterable[Claim]]


@dataclass(frozen=True)
class Theorem:
    statement: Callable[..., Any]
    expected: Status

    @property
    def topic(self) -> str:
        """The game and the module that states it, such as `canfield.money`, less any group."""
        game, *modules = self.statement.__module__.rpartition("theorems.")[2].split(".")
        return ".".join([game, *modules[-1:]])

    @property
    def name(self) -> str:
        return f"{self.topic.partition('.')[0]}.{self.statement.__name__}"

    @property
    def sentence(self) -> str:
        """The first paragraph of the docstring, on one line."""
        return " ".join((inspect.getdoc(self.statement) or "").partition("\n\n")[0].split())

    def citations(self) -> Sequence["Theorem"]:
        """The theorems that its claims take as known."""
        return ()

    def claims(self) -> Iterator[Claim]:
        parameters = inspect.signature(self.statement, eval_str=True).parameters.values()
        stated = self.statement(*(_SYMBOLS[each.annotation](each.name) for each in parameters))
        return iter([stated] if isinstance(stated, Claim) else stated)


_SYMBOLS: Mapping[object, Callable[[str], object]] = {Int: z3.Int, Bool: z3.Bool}


def theorem(statement: Statement) -> Theorem:
    return Theorem(statement, Status.PROVED)


def false_claim(statement: Statement) -> Theorem:
    return Theorem(statement, Status.REFUTED)


class Derived(Theorem):
    """A theorem of the kernel. A call gives an instance of it."""

    statement: Lemma

    def __call__(self, *values: Any, **named: Any) -> Fact:
        return self.statement(*values, **named)


named_facts: dict[Fact, str] = {}
"""The facts of the derived theorems that have been stated so far, and their names."""


def derived(statement: Callable[..., Fact]) -> Derived:
    @wraps(statement)
    def named(*parameters: Any) -> Fact:
        fact = statement(*parameters).at({})  # its own copy, should two theorems return one fact
        named_facts[fact] = stated.name
        return fact

    stated = Derived(Lemma(named), Status.PROVED)
    return stated
