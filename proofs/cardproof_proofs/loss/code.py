"""The checker's proved functions, defined in the kernel by their source: `code.holds()`.

A name leaves out any leading underscore, and a call leaves out `start` and `known`.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, Final

import z3

from cardproof_proofs.claims import Unprovable
from cardproof_proofs.loss.machine import MACHINE, START, Machine
from cardproof_proofs.loss.modules import homes
from cardproof_proofs.loss.source import Function, data
from cardproof_proofs.tactics import Definition, equations
from cardproof_proofs.terms import Term

Measures = Mapping[str, Callable[..., Sequence[Term]]]
"""What falls with each recursive call. The kernel has Z3 confirm it."""

_MEASURES: Final[Measures] = {
    "risen": lambda founded, **_: [~founded],
    "_sets_are_closed": lambda most, **_: [most],
    "_stripped": lambda tableau, **_: [tableau],
    "_are_closed": lambda low, high, **_: [high - low],
    "_keeps_each": lambda cards, **_: [cards],
    "_keeps_talon": lambda slot, **_: [START.dealt_size - slot],
    "_keeps_chains": lambda pairs, **_: [pairs],
    "leads_in": lambda here, **_: [~here.founded],
    "_reaches": lambda tries, **_: [tries],
    "_knot": lambda cards, **_: [cards],
    "_keeps_builds": lambda here, **_: [~here.tableau],
    "stripped_piles": lambda tableau, **_: [tableau],
    "with_load": lambda cards, **_: [~cards],
    "_end_of_waste": lambda slot, **_: [START.dealt_size - slot],
    "_stock_left": lambda stock, **_: [START.dealt_size - stock],
    "_digs_out": lambda waste, reserve, **_: [z3.If(waste < 0, 0, waste), reserve],
}
_WORD_RULES: Final = ("card_sets", "layout_game", "twin_game")
_COUNTING: Final = ("reserve_top", "has_space", "is_won", "reach")


class Code:
    """`is_transparent(module, name)` says which functions `unfold` sees through unasked."""

    def __init__(
        self,
        label: str,
        machine: Machine,
        measures: Measures,
        is_transparent: Callable[[str, str], bool],
    ) -> None:
        self._label, self._machine, self._measures = label, machine, measures
        self._is_transparent, self._defined = is_transparent, cache(self._define)

    def __getattr__(self, name: str) -> Definition:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._defined(name if name in homes(self._machine) else f"_{name}")[0]

    def _define(self, name: str) -> tuple[Definition, Mapping[str, Any]]:
        module = homes(self._machine).get(name)
        if module is None or name not in module.functions:
            raise Unprovable(f"the checker has no proved function {name}")
        function = Function(module, module.functions[name], self._defined)
        measure = self._measures[name](**function.scope) if name in self._measures else ()
        parameters = data(list(function.scope.values()))
        defined = Definition(
            f"{self._label}.{name}", parameters, function.sort, function.body, measure, equations
        )
        defined.stays_opaque |= not self._is_transparent(module.file.stem, name)
        return defined, function.scope


def constant(name: str, machine: Machine = MACHINE) -> int:
    if name not in homes(machine):
        raise Unprovable(f"the checker has no constant {name}")
    return homes(machine)[name].constants[name].value


# Proofs about sets see through the bit rules, and nothing else unless they ask.
code: Final = Code(
    "code", MACHINE, _MEASURES, lambda module, name: module in _WORD_RULES and name not in _COUNTING
)
