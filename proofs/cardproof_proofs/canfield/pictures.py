"""A counterexample as cards on a table."""

from collections.abc import Sequence

from cardproof.canfield.rules import rule_fields
from cardproof.cards import PACK, Rank
from cardproof_proofs.canfield.bridge import EngineRules, engine_move, zones_of
from cardproof_proofs.logic.claims import Example
from cardproof_spec.canfield.moves import Move
from cardproof_spec.canfield.rules import Rules
from cardproof_spec.canfield.table import FOUNDATIONS, RESERVE, TABLEAU, TALON, Table


def picture(example: Example, rules: Rules, table: Table, moves: Sequence[Move]) -> str:
    """Every pile is listed from bottom to top."""
    zones, waste = zones_of(table, example.number), example.number(table.waste)
    chosen = EngineRules(rules, example.truth).known(example.number)
    piles = enumerate(TABLEAU[: chosen.piles], start=1)
    rows = {
        "rules": " ".join(f"{field}={value}" for field, value in rule_fields(chosen).items()),
        "base": Rank(example.number(table.base)).name.lower(),
        "foundations": "  ".join(_span(zones[zone]) for zone in FOUNDATIONS),
        **{f"T{number}": _pile(zones[zone]) for number, zone in piles},
        "reserve": _pile(zones[RESERVE]),
        "waste": _pile(zones[TALON][:waste]),
        "stock": _pile(zones[TALON][waste:][::-1]),
    }
    if redeals := example.number(table.redeals):
        rows["redeals"] = str(redeals)
    if moves:
        rows["move" if len(moves) == 1 else "moves"] = " or ".join(
            str(engine_move(move, example.number)) for move in moves
        )
    return "\n".join(f"{name:12}{text}" for name, text in rows.items())


def _pile(cards: Sequence[int]) -> str:
    return " ".join(str(PACK[card]) for card in cards) or "--"


def _span(cards: Sequence[int]) -> str:
    return f"{PACK[cards[0]]}..{PACK[cards[-1]]}" if len(cards) > 2 else _pile(cards)
