"""Functions that have been read, as definitions of the kernel: `code.holds()`.

A name leaves out any leading underscore, and a call leaves out `table`, `start` and `known`. None
of this is trusted, as a proof is held to the equations that were read.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from typing import Final

from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import Definition, equations, implicit, prove
from cardproof_proofs.logic.terms import Term, Unprovable
from cardproof_proofs.reading.machine import LEVEL, MEANINGS, VALIDITY, Machine
from cardproof_proofs.reading.modules import homes
from cardproof_proofs.reading.source import functions
from cardproof_spec.logic import And, Between, Bool, Implies, Int

Measure = Callable[..., Sequence[Term]]
Measures = Mapping[str, Measure]
"""What falls with each recursive call. The kernel has Z3 confirm it."""

implicit("level", LEVEL.sort())


def falling(name: str, floor: int = 0) -> Measure:
    return lambda **scope: [scope[name] - floor]


@cache
def definition_of(name: str, measure: tuple[Term, ...] = ()) -> Definition:
    """For one of the `MEANINGS`. It is opaque."""
    call, body = MEANINGS[name]
    parameters = [each for each in call.children() if not each.eq(LEVEL)]
    defined = Definition(name, parameters, body.sort(), lambda: body, measure, equations)
    defined.stays_opaque = True
    return defined


class Code:
    """`is_transparent(module, name)` says which functions `unfold` sees through unasked."""

    def __init__(
        self, machine: Machine, measures: Measures, is_transparent: Callable[[str, str], bool]
    ) -> None:
        self._machine, self._measures, self._is_transparent = machine, measures, is_transparent

    def __getattr__(self, name: str) -> Definition:
        if name.startswith("_"):
            raise AttributeError(name)
        for spelling in name, f"_{name}":
            if spelling in self._definitions:
                return self._definitions[spelling]
        raise Unprovable(f"the checker has no proved function {name}")

    @cached_property
    def _definitions(self) -> dict[str, Definition]:
        found = dict(validity._definitions) if self._machine.base else {}
        for name, function in functions(self._machine).items():
            if name not in found:
                measure = self._measures[name](**function.scope) if name in self._measures else ()
                found[name] = definition_of(f"{self._machine.label}.{name}", tuple(measure))
                is_transparent = self._is_transparent(function.module.file.stem, name)
                found[name].stays_opaque = bool(measure) or not is_transparent
        return found


def constant(name: str, machine: Machine) -> int:
    if name not in homes(machine):
        raise Unprovable(f"the checker has no constant {name}")
    return homes(machine)[name].constants[name].value


def at_each_index(loop: Definition, given: Sequence[Term], index: Int, body: Bool) -> Fact:
    """That a loop which counts the last of its arguments down to 0 has run its body at `index`."""
    *_, last = given
    return prove(
        Implies(And(loop(*given), Between(0, index, last)), body),
        [loop.equation(*given)],
        measure=[last],
        given=[{last: last - 1}],  # the rest of the loop
    )


_LOOPS: Final[Measures] = {
    "_are_somewhere": falling("card", -1),
    "_zones_are_valid": falling("zone", -1),
    "_slots_are_valid": falling("slot", -1),
}
validity: Final = Code(VALIDITY, _LOOPS, lambda module, name: True)
"""The functions of `cardproof.checker.validity`, which both checkers call."""
