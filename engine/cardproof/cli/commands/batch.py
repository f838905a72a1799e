"""`cardproof batch`: one line of JSON in, one line out."""

import json
import sys
from typing import Final

import click

from cardproof.batch.answers import reply
from cardproof.batch.lines import read_lines
from cardproof.batch.request import Defaults
from cardproof.cli.options import RuleChoice, limit_options, rule_options, state_limit_option
from cardproof.cli.terminal import plain_warnings
from cardproof.solver.limits import check_limits

_EXAMPLES: Final = """\b
Requests:
  {"id": 1, "seed": 7, "rules": "pysol", "time_limit": 5}
  {"id": 2, "do": "legal", "pysol": 24, "moves": ["deal", "deal"]}
  {"id": 3, "do": "advise", "seen": "stock", "position": {"tableau piles": ...}}

Exit status: 0 at the end of the input, even if some lines got an "error".
"""


@click.command("batch", epilog=_EXAMPLES, short_help="Answer lines of JSON, for other programs.")
@rule_options
@limit_options()
@state_limit_option
def command(
    *, rule_choice: RuleChoice, time_limit: float, memory_limit: int, state_limit: int | None
) -> int:
    """Read one JSON request a line from standard input, and answer each at once with one line.

    A request has one of "seed", "pysol" and "position". Its "do" is "solve" (the default), "legal",
    "advise" or "grade", and its "moves" are played first. The answer repeats its "id". The options
    here are for requests that give no "rules" or limits of their own.
    """
    check_limits(time_limit, memory_limit, state_limit)
    defaults = Defaults(
        rule_choice.resolve(), rule_choice.resolve("pysol"), time_limit, memory_limit, state_limit
    )
    with plain_warnings():
        for number, line in enumerate(read_lines(sys.stdin.buffer) if sys.stdin else (), start=1):
            sys.stdout.write(json.dumps(reply(defaults, number, line)) + "\n")
            sys.stdout.flush()
    return 0
