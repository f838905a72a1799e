"""What one of a user's theorems may take from another."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any, NamedTuple

import z3

from cardproof.errors import InvalidInputError
from cardproof_proofs.canfield.symbols import ANY_RULES
from cardproof_proofs.canfield.unknowns import OPENING
from cardproof_proofs.logic.claims import Claim
from cardproof_proofs.own.parameters import MOST_MOVES, Unknown
from cardproof_proofs.own.replacing import Replacements, replaced, replacements, terms_of
from cardproof_spec.burt.play import Step
from cardproof_spec.canfield.moves import Deal, Move, Redeal, is_legal
from cardproof_spec.canfield.rules import Rules
from cardproof_spec.canfield.table import Table
from cardproof_spec.logic import And, Bool, Implies


class Case(NamedTuple):
    """A shape for each parameter, and one claim that a theorem makes of those."""

    unknowns: dict[str, Unknown]
    claim: Claim

    @property
    def given(self) -> Bool:
        return And(*(each.given for each in self.unknowns.values()), *self.claim.given)

    def values_of(self, kind: Any) -> list[Any]:
        return [each.value for each in self.unknowns.values() if isinstance(each.value, kind)]


def fits(case: Case, arguments: Mapping[str, object]) -> bool:
    return all(_is_like(each.value, arguments[name]) for name, each in case.unknowns.items())


def instance(cited: Case, arguments: Mapping[str, Any], citing: Case) -> Bool:
    """What the cited case says of these arguments, which it `fits`."""
    pairs: Replacements = []
    conditions = []
    for name, unknown in cited.unknowns.items():
        value = arguments[name]
        if isinstance(value, Rules | Step) or unknown.value is OPENING:
            is_own = value is ANY_RULES or any(value is it for it in citing.values_of(Table | Step))
            if not is_own or (isinstance(value, Table) and value is not OPENING):
                raise InvalidInputError(f"for `{name}`, pass on this theorem's own, of that kind")
            continue
        if isinstance(value, Table):
            conditions.append(_when_it_is_reached(value, citing))
        pairs += replacements(unknown.value, value)
    said = Implies(cited.given, And(*cited.claim.goals.values()))
    return Implies(And(*conditions), replaced(said, pairs))


def _is_like(unknown: object, value: object) -> bool:
    if z3.is_expr(unknown):
        is_truth = isinstance(value, bool | z3.BoolRef)
        return is_truth if z3.is_bool(unknown) else type(value) is int or z3.is_int(value)
    return type(value) is type(unknown)


def _when_it_is_reached(table: Table, citing: Case) -> Bool:
    """A theorem speaks only of valid tables, and legal moves keep a table valid."""
    wanted = terms_of(table)
    for reached, are_legal in _tables_after_moves(citing):
        if all(map(z3.eq, terms_of(reached), wanted)):
            return are_legal
    raise InvalidInputError(
        f"a cited theorem takes this theorem's table, or that after up to {MOST_MOVES} of its moves"
    )


def _tables_after_moves(case: Case) -> Iterator[tuple[Table, Bool]]:
    moves = [*case.values_of(Move), Deal(), Redeal()]
    for table, length in product(case.values_of(Table), range(MOST_MOVES + 1)):
        for line in product(moves, repeat=length):
            now, legal = table, []
            for move in line:
                legal.append(is_legal(ANY_RULES, now, move))
                now = move.after(ANY_RULES, now)
            yield now, And(*legal)
