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
    won, net, bias, _, _, _, _, *fifths = bench("player", "--seeds 1-5 --rules solvitaire")
    assert f"{100 * fmean(game.is_won for game in games):.2f} ±" in won
    assert f"{fmean(game.net for game in games):+.2f} ±" in net
    assert f"{fmean(game.first_estimate - game.net for game in games):+.2f} ±" in bias
    for span, _, _, mean, *_ in map(str.split, fifths):
        low, high = map(int, span.split("-"))
        assert low <= float(mean) <= high
    assert fifths


def test_the_review_benchmark_counts_the_mistakes_of_each_player():
    advised, greedy, losing = bench("review", "--seeds 1-4 --rules solvitaire")
    assert advised.split()[:4] == ["advised", "0", "of", "4"] and int(greedy.split()[1]) > 0
    _, found, _, planted, *_ = losing.split()
    assert found == planted != "0"


def test_the_rules_of_thumb_start_from_the_player_that_does_not_peek():
    for rules in "antic", "antic-draw1":
        greedy = fmean(
            play_game(deal(seed=seed, rules=rules), "greedy").net for seed in range(1, 61)
        )
        first, *thumbs = bench("rules_of_thumb", f"--seeds 1-60 --rules {rules}")
        assert first.split()[0] == f"{greedy:+.2f}"
        assert thumbs and not any("± 0.00" in line for line in thumbs)
