"""What the fair player wins, how long it takes, and how its estimates compare with the results."""

import sys
from collections.abc import Iterator, Sequence
from math import sqrt
from statistics import fmean, median, stdev
from time import process_time
from typing import Final, NamedTuple

import click

from cardproof import Advice, advise, canfield
from cardproof.canfield.view import Sees
from cardproof.cli.options import RuleChoice, SeedRange, rule_options, sees_option
from cardproof.cli.running import run
from cardproof.player.api import MOST_EFFORT
from cardproof.player.games import turns

_FIFTHS: Final = 5


class Game(NamedTuple):
    is_won: bool
    net: int
    card_moves: int
    advice: list[Advice]
    seconds: list[float]
    """The CPU time of each advice."""


def with_error(values: Sequence[float]) -> str:
    """A mean, and its standard error."""
    return f"{fmean(values):+.2f} ± {stdev(values) / sqrt(len(values)):.2f}"


def percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[len(values) * percent // 100]


def played(start: canfield.State, effort: int, sees: Sees) -> Game:
    seconds = []

    def choose(view: canfield.View) -> tuple[Sequence[canfield.Move], Advice]:
        started, advice = process_time(), advise(view, effort)
        seconds.append(process_time() - started)
        return advice.moves, advice

    views, lines, advice = zip(*turns(start, choose, sees), strict=True)
    card_moves = sum(move.card is not None for line in lines for move in line)
    return Game(views[-1].is_won, views[-1].net, card_moves, list(advice), seconds)


def totals(games: Sequence[Game]) -> Iterator[str]:
    seconds = [each for game in games for each in game.seconds]
    yield f"won, %   {with_error([100 * game.is_won for game in games]).lstrip('+')}"
    yield f"net, $   {with_error([game.net for game in games])}"
    bias = [game.advice[0].expected_net - game.net for game in games]
    yield f"bias, $  {with_error(bias)} in the first expected_net"
    if lengths := [game.card_moves for game in games if game.is_won]:
        usual, long = median(lengths), percentile(lengths, 90)
        yield f"wins     {usual:g} card moves at the median, {long} at the 90th percentile"
    each, slow = sum(seconds) / len(games), percentile(seconds, 99)
    yield f"CPU      {each:.3f} s a game; one advice {slow:.3f} s at the 99th percentile"


def calibration(games: Sequence[Game]) -> Iterator[str]:
    """Every advice that is not certain counts. The error allows for those of a game being alike."""
    yield f"{'win_chance':>10}{'games':>7}{'advice':>8}{'mean, %':>9}{'won, %':>8}{'error':>7}"
    for fifth in range(_FIFTHS):
        by_game = [(game.is_won, _chances_in(fifth, game)) for game in games]
        by_game = [(is_won, chances) for is_won, chances in by_game if chances]
        if count := sum(len(chances) for _, chances in by_game):
            given = sum(sum(chances) for _, chances in by_game) / count
            won = sum(is_won * len(chances) for is_won, chances in by_game) / count
            misses = (sum(is_won - each for each in chances) for is_won, chances in by_game)
            error = sqrt(sum(miss**2 for miss in misses)) / count
            span = f"{20 * fifth}-{20 * fifth + 20}"
            points = f"{100 * given:9.1f}{100 * won:8.1f}{100 * error:7.1f}"
            yield f"{span:>10}{len(by_game):7}{count:8}{points}"


def _chances_in(fifth: int, game: Game) -> list[float]:
    chances = (advice.win_chance for advice in game.advice)
    return [chance for chance in chances if 0 < chance < 1 and int(chance * _FIFTHS) == fifth]


@click.command()
@click.option("--seeds", type=SeedRange(), default="1-1000", show_default=True)
@rule_options
@sees_option
@click.option("--effort", type=click.IntRange(1, MOST_EFFORT), default=1, show_default=True)
def command(*, seeds: range, rule_choice: RuleChoice, sees: Sees, effort: int) -> int:
    """Play each deal on one core. The rules default to antic."""
    if len(seeds) < 2:
        raise click.UsageError("a standard error needs at least two seeds")
    rules = rule_choice.resolve("antic")
    with click.progressbar(seeds, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        games = [played(canfield.deal(seed=seed, rules=rules), effort, sees) for seed in bar]
    print(*totals(games), "", *calibration(games), sep="\n")
    return 0


if __name__ == "__main__":
    run(command, "benchmarks.player")
