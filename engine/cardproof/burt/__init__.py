"""Burt's Game: an immutable table, a seeded dealer, the player's view and exact odds."""

from cardproof.burt.betting import BetAdvice, edge
from cardproof.burt.dealer import Dealer
from cardproof.burt.odds import Advice, Odds, Situation, advise, strategy_odds
from cardproof.burt.rules import Rules
from cardproof.burt.strategies import best_strategy
from cardproof.burt.table import Table, new_table
from cardproof.burt.transition import Hand, Outcome, Phase
from cardproof.burt.view import View
from cardproof.errors import IllegalBetError, IllegalMoveError

__all__ = [
    "Advice",
    "BetAdvice",
    "Dealer",
    "Hand",
    "IllegalBetError",
    "IllegalMoveError",
    "Odds",
    "Outcome",
    "Phase",
    "Rules",
    "Situation",
    "Table",
    "View",
    "advise",
    "best_strategy",
    "edge",
    "new_table",
    "strategy_odds",
]
