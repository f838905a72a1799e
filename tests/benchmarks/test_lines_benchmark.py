import subprocess
import sys
from pathlib import Path

from cardproof import canfield, solve


def test_the_figures_are_those_of_the_wins_alone():
    command = [sys.executable, "-m", "benchmarks.lines", "--rules", "solvitaire", "--seeds", "3-5"]
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)
    moves = solve(canfield.deal(seed=3, rules="solvitaire"), short=True).moves
    card_moves = sum(move.card is not None for move in moves)
    assert "solvitaire: 1 wins in 3 deals" in printed
    assert f"short card moves: median {card_moves}, " in printed
    assert f"short deals and redeals: median {len(moves) - card_moves}, " in printed
