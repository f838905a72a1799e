"""Solves a range of seeds with and without `short`, and reports the lengths of the wins.

python -m benchmarks.lines --seeds 3000001-3000200 --rules antic
"""

import sys
from collections.abc import Iterator, Sequence
from math import ceil
from statistics import median
from time import process_time
from typing import NamedTuple

import click

from cardproof import Result, Verdict, canfield, solve
from cardproof.cli.options import RuleChoice, SeedRange, limit_options, rule_options
from cardproof.cli.running import run
from cardproof.cli.terminal import plain_warnings
from cardproof.solver.limits import check_limits


class Win(NamedTuple):
    seed: int
    plain: Result
    short: Result
    added_seconds: float


@click.command()
@click.option("--seeds", type=SeedRange(), default="1-200", show_default=True)
@rule_options
@limit_options(seconds=10)
def command(*, seeds: range, rule_choice: RuleChoice, time_limit: float, memory_limit: int) -> int:
    """Measure the wins on one core, in CPU time. The rules default to antic.

    The time limit is for the plain solve. A deal that it wins is solved again with no time limit.
    """
    check_limits(time_limit, memory_limit)
    rules, wins = rule_choice.resolve(), []
    bar = click.progressbar(seeds, file=sys.stderr, hidden=not sys.stderr.isatty())
    with plain_warnings(), bar:
        for seed in bar:
            state, started = canfield.deal(seed=seed, rules=rules), process_time()
            plain = solve(state, time_limit=time_limit, memory_limit=memory_limit)
            if plain.verdict is Verdict.WINNABLE:
                between = process_time()
                short = solve(state, time_limit=float("inf"), memory_limit=memory_limit, short=True)
                added = (process_time() - between) - (between - started)
                wins.append(Win(seed, plain, short, added))
    click.echo(f"{rules.name}: {len(wins):,} wins in {len(seeds):,} deals")
    if wins:
        click.echo("\n".join(_figures(wins)))
    return 0


def _figures(wins: Sequence[Win]) -> Iterator[str]:
    for name, results in ("plain", [w.plain for w in wins]), ("short", [w.short for w in wins]):
        deals = [len(result.moves) - _card_moves(result) for result in results]
        yield f"{name} card moves: {_spread(list(map(_card_moves, results)))}"
        yield f"{name} deals and redeals: {_spread(deals)}"
    yield f"added seconds: {_spread([round(win.added_seconds, 3) for win in wins])}"
    yield f"shown to be shortest: {sum(win.short.shortest_proved for win in wins):,}"
    yield f"longest: seed {max(wins, key=lambda win: _card_moves(win.short)).seed}"


def _card_moves(result: Result) -> int:
    return sum(move.card is not None for move in result.moves)


def _spread(values: Sequence[float]) -> str:
    ninetieth = sorted(values)[ceil(0.9 * len(values)) - 1]
    return f"median {median(values):g}, 90th percentile {ninetieth:g}, most {max(values):g}"


if __name__ == "__main__":
    run(command, "benchmarks.lines")
