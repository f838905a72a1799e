"""How long a fair review takes, and what it calls a mistake."""

from collections.abc import Sequence
from itertools import accumulate
from statistics import median
from time import process_time

import click

from cardproof import Note, Verdict, canfield, review, solve
from cardproof.canfield import Move, State, View
from cardproof.cli.options import RuleChoice, SeedRange, rule_options
from cardproof.cli.running import run
from cardproof.player.games import play_game

_STATES = 200_000


def mistakes_and_seconds(start: State, moves: Sequence[Move]) -> tuple[list[Note], float]:
    started, found = process_time(), review(start, moves, fair=True)
    return [note for note in found.notes if note.kind == "mistake"], process_time() - started


def with_a_losing_move(start: State, win: Sequence[Move]) -> list[Move] | None:
    """A won game as far as the first move with nothing unseen that the solver shows to lose."""
    view = View.of(start)
    for count, state in enumerate(accumulate(win, State.apply, initial=start)):
        view = view.follow(win[count - 1], state) if count else view
        for move in () if view.unseen else state.legal_moves():
            if solve(state.apply(move), state_limit=_STATES).verdict is Verdict.UNWINNABLE:
                return [*win[:count], move]
    return None


@click.command()
@click.option("--seeds", type=SeedRange(), default="1-100", show_default=True)
@rule_options
def command(*, seeds: range, rule_choice: RuleChoice) -> int:
    """Review the games of both players, and the fair one's wins with a losing move put in."""
    starts = [canfield.deal(seed=seed, rules=rule_choice.resolve("antic")) for seed in seeds]
    advised = [play_game(start) for start in starts]
    for name, games in ("advised", advised), ("greedy", [play_game(it, "greedy") for it in starts]):
        pairs = zip(starts, games, strict=True)
        mistakes, seconds = zip(
            *(mistakes_and_seconds(it, game.moves) for it, game in pairs), strict=True
        )
        print(
            f"{name:8} {sum(map(bool, mistakes))} of {len(games)} games have a mistake; "
            f"CPU {median(seconds):.2f} s at the median, {max(seconds):.2f} s at most"
        )
    found = []
    for start, game in zip(starts, advised, strict=True):
        if game.is_won and (moves := with_a_losing_move(start, game.moves)):
            found.append(len(moves) in [it.number for it in mistakes_and_seconds(start, moves)[0]])
    print(f"losing   {sum(found)} of {len(found)} losing moves with nothing unseen are a mistake")
    return 0


if __name__ == "__main__":
    run(command, "benchmarks.review")
