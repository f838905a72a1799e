"""Runs the engine's transition on the stand-ins, and compares what comes back with the spec."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, Final

from cardproof.canfield import transition
from cardproof_proofs.canfield.bridge import EngineRules
from cardproof_proofs.canfield.explored import check_moves, check_rules
from cardproof_proofs.canfield.stand_ins import SymMove, SymPile, as_pile, fields_of
from cardproof_proofs.symbolic import Program, SymInt, term_of, type_name
from cardproof_proofs.symbolic.plain import check_cards
from cardproof_spec.canfield.moves import Law, Move, is_legal
from cardproof_spec.canfield.rules import Rules
from cardproof_spec.canfield.table import FOUNDATIONS, TABLEAU, Table
from cardproof_spec.logic import And, Bool, Implies, Int, Not

_PARTS: Final = "tuple[Rank | int | tuple[Card] | tuple[tuple[Card]]]"
_TYPES: Final = {
    "opening": "Layout",
    "step": f"{_PARTS} or Refusal",
    "turn": f"{_PARTS} or Refusal",
    "base_cards": "int",
    "stock_size": "int",
    "in_view": "tuple[tuple[Card]]",
    "height": "int",
    "stacks": "bool",
    "founded": "int",
    "is_won": "bool",
    "net": "int",
    "Layout.base": "Rank",
    "Layout.foundations": "tuple[tuple[Card]]",
    "Layout.tableau": "tuple[tuple[Card]]",
    "Layout.reserve": "tuple[Card]",
    "Layout.stock": "tuple[Card]",
    "Layout.waste": "tuple[Card]",
    "Layout.redeals": "int",
}

LAW_BROKEN: Final[Mapping[str, Law]] = {
    "STOCK_EMPTY": Law.STOCK_HAS_CARDS,
    "NO_PASS_LEFT": Law.PASSES_REMAIN,
    "STOCK_NOT_EMPTY": Law.STOCK_IS_SPENT,
    "WASTE_EMPTY": Law.WASTE_HAS_CARDS,
    "OUT_OF_REACH": Law.IN_PLAY,
    "COVERED": Law.UNCOVERED,
    "NOT_NEXT_ON_FOUNDATION": Law.BUILDS_UP,
    "NO_SUCH_PILE": Law.PILE_EXISTS,
    "SAME_PILE": Law.CHANGES_PILE,
    "PART_OF_PILE": Law.MOVABLE_GROUP,
    "TABLEAU_TO_SPACE": Law.SPACE_TAKES_TABLEAU,
    "PILE_TO_SPACE": Law.CHANGES_SOMETHING,
    "DOES_NOT_STACK": Law.BUILDS_DOWN,
}


@cache
def engine() -> Program:
    """`transition.py`, once it and all that it reads have been checked."""
    check_cards()
    check_rules()
    check_moves()
    return Program(transition, _TYPES, {"Refusal": LAW_BROKEN})


def layout_of(rules: Rules, table: Table) -> Any:
    """A valid table of the spec, in the engine's form."""
    return engine().record("Layout", fields_of(table, EngineRules(rules).piles))


def engine_step(rules: Rules, table: Table, move: Move) -> Any:
    """The real `step`. A move's target must be a known zone."""
    return _stepped("step", rules, table, SymMove(move))


def engine_turn(rules: Rules, table: Table, deals: Int) -> Any:
    return _stepped("turn", rules, table, SymInt(deals))


def _stepped(function: str, rules: Rules, table: Table, argument: object) -> Any:
    # A plain tuple, as in a row of steps. A `Layout` can do all that one can.
    result = engine().call(function, EngineRules(rules), (*layout_of(rules, table),), argument)
    return result if is_refusal(result) else engine().named("Layout", result)


def is_refusal(result: object) -> bool:
    return type_name(result) == "Refusal"


def as_specified(rules: Rules, table: Table, move: Move, slot: Int) -> Callable[[Any], Bool]:
    """A layout comes back only for a legal move, and a refusal names a law that is broken."""
    laws, legal = move.requires(rules, table), is_legal(rules, table, move)
    after = move.after(rules, table)
    after = replace(after, length=cache(after.length), at=cache(after.at))

    def matches(result: Any) -> Bool:
        if is_refusal(result):
            return Not(laws.get(LAW_BROKEN[result.name], True))
        return And(legal, layout_is(rules, result, after, slot))

    return matches


def layout_is(rules: Rules, layout: Any, table: Table, slot: Int) -> Bool:
    """They have the same sizes, and in each zone the same card in this slot."""
    if len(layout.tableau) > len(TABLEAU) or len(layout.foundations) != len(FOUNDATIONS):
        return False
    return And(
        rules.piles == len(layout.tableau),
        term_of(layout.base) == table.base,
        term_of(layout.redeals) == table.redeals,
        as_pile(layout.waste).length == table.waste,
        *(
            And(
                pile.length == table.length(zone),
                Implies(table.is_filled(zone, slot), pile.at(slot) == table.at(zone, slot)),
            )
            for zone, pile in enumerate(_zones(layout))
        ),
    )


def _zones(layout: Any) -> list[SymPile]:
    talon = as_pile(layout.waste) + as_pile(layout.stock).turned_over()
    unused = [()] * (len(TABLEAU) - len(layout.tableau))
    return [*map(as_pile, (layout.reserve, talon, *layout.tableau, *unused, *layout.foundations))]
