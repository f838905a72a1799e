import subprocess
import sys
from pathlib import Path
from statistics import fmean

from cardproof.canfield import deal
from cardproof.player.games import play_game


def bench(module, line):
    command = [sys.executable, "-m", f"benchmarks.{module}", *line.split()]
    return subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True).splitlines()


def test_the_first_estimates_are_set_against_what_the_games_paid():
    games = [play_game(deal(seed=seed, rules="solvitaire")) for seed in range(1, 6)]
    _, net, _, _, _, opening, *_ = bench("player", "--seeds 1-5 --rules solvitaire")
    assert f"{fmean(game.net for game in games):+.2f} ±" in net
    expected = fmean(game.first_estimate for game in games)
    bias = fmean(game.first_estimate - game.net for game in games)
    assert opening.split()[:4] == ["46", "5", f"{expected:+.2f}", f"{bias:+.2f}"]


def test_the_rules_of_thumb_start_from_the_player_that_does_not_peek():
    for rules in "antic", "antic-draw1":
        greedy = fmean(
            play_game(deal(seed=seed, rules=rules), "greedy").net for seed in range(1, 61)
        )
        first, *thumbs = bench("rules_of_thumb", f"--seeds 1-60 --rules {rules}")
        assert first.split()[0] == f"{greedy:+.2f}"
        assert thumbs and not any("± 0.00" in line for line in thumbs)
