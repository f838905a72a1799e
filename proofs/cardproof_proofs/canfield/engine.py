"""Runs the engine's transition on the stand-ins, and compares what comes back with the spec."""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any, Final

from cardproof.canfield import transition
from cardproof.canfield.transition import Layout, Refusal
from cardproof_proofs.canfield.bridge import EngineRules
from cardproof_proofs.canfield.stand_ins import SymCard, SymPile, as_pile, layout_of, symbolic_len
from cardproof_proofs.canfield.unknowns import ANY_SLOT
from cardproof_proofs.symbolic import decide, term_of
from cardproof_spec.canfield.moves import Deal, Law, Move, Redeal, ToFoundation
from cardproof_spec.canfield.rules import Rules
from cardproof_spec.canfield.table import TABLEAU, Table
from cardproof_spec.logic import And, Bool, Implies

LAW_BROKEN: Final[Mapping[Refusal, Law]] = {
    Refusal.STOCK_EMPTY: Law.STOCK_HAS_CARDS,
    Refusal.SINGLE_PASS: Law.PASSES_REMAIN,
    Refusal.STOCK_NOT_EMPTY: Law.STOCK_IS_SPENT,
    Refusal.WASTE_EMPTY: Law.WASTE_HAS_CARDS,
    Refusal.OUT_OF_REACH: Law.IN_PLAY,
    Refusal.COVERED: Law.UNCOVERED,
    Refusal.NOT_NEXT_ON_FOUNDATION: Law.BUILDS_UP,
    Refusal.SAME_PILE: Law.CHANGES_PILE,
    Refusal.PART_OF_PILE: Law.MOVABLE_GROUP,
    Refusal.TABLEAU_TO_SPACE: Law.SPACE_TAKES_TABLEAU,
    Refusal.PILE_TO_SPACE: Law.CHANGES_SOMETHING,
    Refusal.DOES_NOT_STACK: Law.BUILDS_DOWN,
}


def engine_step(rules: Rules, table: Table, move: Move) -> Layout | Refusal:
    """The real `step`. A move's target must be a known zone."""
    fields: Any = EngineRules(rules, decide)
    parts: Any
    if isinstance(move, Deal | Redeal):
        kind = "deal" if isinstance(move, Deal) else "redeal"
        parts = SimpleNamespace(kind=kind, card=None, pile=None)
    elif isinstance(move, ToFoundation):
        parts = SimpleNamespace(kind="foundation", card=SymCard(move.card), pile=None)
    else:
        pile = TABLEAU.index(move.target)
        parts = SimpleNamespace(kind="tableau", card=SymCard(move.card), pile=pile)
    with symbolic_len():
        return transition.step(fields, layout_of(table), parts)


def _zones(layout: Any) -> list[SymPile]:
    talon = as_pile(layout.waste) + as_pile(layout.stock).turned_over()
    return [as_pile(pile) for pile in (layout.reserve, talon, *layout.tableau, *layout.foundations)]


def layout_is(layout: Any, table: Table) -> Bool:
    """For goals only: it speaks of `ANY_SLOT`."""
    if (len(layout.tableau), len(layout.foundations)) != (4, 4):
        return False
    return And(
        term_of(layout.base) == table.base,
        as_pile(layout.waste).length == table.waste,
        *(
            And(
                pile.length == table.length(zone),
                Implies(
                    table.is_filled(zone, ANY_SLOT), pile.at(ANY_SLOT) == table.at(zone, ANY_SLOT)
                ),
            )
            for zone, pile in enumerate(_zones(layout))
        ),
    )
