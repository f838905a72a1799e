"""`canfield-solve`, which is also `cardproof solve`."""

import json
from typing import Final

import click

from cardproof._version import VERSION
from cardproof.canfield import State
from cardproof.canfield.formats import parse_file
from cardproof.canfield.move_list import ListedMove, parse_moves, positions_along
from cardproof.cli.deal_source import DealSource, deal_options
from cardproof.cli.json_report import json_report
from cardproof.cli.options import limit_options
from cardproof.cli.solution import PlayedGame, Solution
from cardproof.cli.terminal import plain_warnings, search_progress, show
from cardproof.cli.text_report import text_report
from cardproof.solver.api import solve
from cardproof.solver.limits import check_limits
from cardproof.solver.result import Verdict
from cardproof.solver.review import review

EXIT_UNKNOWN: Final = 3

_EXAMPLES: Final = """\b
Examples:
  canfield-solve --seed 1
  canfield-solve --seed 13 --rules solvitaire --best
  canfield-solve --pysol 24 --boards
  canfield-solve --file my-deal.txt --after my-moves.txt
  canfield-solve --seed 2 --autofill --groups any --json

Exit status: 0 when decided either way, 3 when unknown, 2 on bad input.
"""


@click.command("solve", epilog=_EXAMPLES, short_help="Decide whether a Canfield deal can be won.")
@deal_options
@click.option(
    "--after",
    metavar="MOVES_FILE",
    help="Play these moves first, and name the one that lost the game; - reads standard input.",
)
@click.option("--best", is_flag=True, help="In a lost game, find the best payout.")
@click.option("--boards", is_flag=True, help="Draw the cards after each step.")
@limit_options()
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.version_option(VERSION, prog_name="cardproof")
def command(
    *,
    source: DealSource,
    after: str | None,
    best: bool,
    boards: bool,
    time_limit: float,
    memory_limit: int,
    as_json: bool,
) -> int:
    """Decide whether a Canfield deal or position can be won, and show how.

    The solver sees every card, so it wins some games that a player could only win by luck. The
    rules default to antic; `cardproof rules` lists the presets.
    """
    check_limits(time_limit, memory_limit)
    if source.file == after == "-":
        raise click.UsageError("only one of --file and --after can read standard input")
    start = source.state()
    with plain_warnings(), search_progress(time_limit) as progress:
        if after is None:
            result = solve(
                start,
                time_limit=time_limit,
                memory_limit=memory_limit,
                best=best,
                progress=progress,
            )
            solution = Solution(start, result)
        else:
            moves, positions = _play(start, after)
            found = review(
                positions,
                time_limit=time_limit,
                memory_limit=memory_limit,
                best=best,
                progress=progress,
            )
            solution = Solution(positions[-1], found.result, PlayedGame(moves, positions, found))
    if as_json:
        click.echo(json.dumps(json_report(solution)))
    else:
        show(text_report(str(source), solution, best=best, boards=boards))
    return EXIT_UNKNOWN if solution.result.verdict is Verdict.UNKNOWN else 0


def _play(start: State, path: str) -> tuple[list[ListedMove], list[State]]:
    def parse_and_play(content: bytes) -> tuple[list[ListedMove], list[State]]:
        moves = parse_moves(content)
        return moves, positions_along(start, moves)

    return parse_file(path, parse_and_play)
