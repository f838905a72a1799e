"""All that a file of your own theorems needs. See docs/researchers/theorems.md.

These names are public. The rest of `cardproof_proofs` and `cardproof_spec` may change.
"""

from cardproof_proofs.logic.claims import Claim
from cardproof_proofs.own.parameters import BurtStep, Card, Opening, Rank
from cardproof_proofs.own.rules import rules_are, rules_have
from cardproof_proofs.own.statements import by_induction, false_claim, theorem
from cardproof_spec.canfield.cards import height, is_card, is_red, rank, suit
from cardproof_spec.canfield.money import foundation_cards, is_won, net
from cardproof_spec.canfield.moves import Deal, Move, Redeal, ToFoundation, ToTableau, is_legal
from cardproof_spec.canfield.rules import Rules, stacks
from cardproof_spec.canfield.table import FOUNDATIONS, RESERVE, TABLEAU, TALON, Table
from cardproof_spec.logic import And, Between, Bool, If, Iff, Implies, Int, Not, Or

__all__ = [
    "FOUNDATIONS",
    "RESERVE",
    "TABLEAU",
    "TALON",
    "And",
    "Between",
    "Bool",
    "BurtStep",
    "Card",
    "Claim",
    "Deal",
    "If",
    "Iff",
    "Implies",
    "Int",
    "Move",
    "Not",
    "Opening",
    "Or",
    "Rank",
    "Redeal",
    "Rules",
    "Table",
    "ToFoundation",
    "ToTableau",
    "by_induction",
    "false_claim",
    "foundation_cards",
    "height",
    "is_card",
    "is_legal",
    "is_red",
    "is_won",
    "net",
    "rank",
    "rules_are",
    "rules_have",
    "stacks",
    "suit",
    "theorem",
]
