"""`cardproof compare`."""

import json
from collections.abc import Iterator
from dataclasses import fields
from math import ceil, floor

import click

from cardproof._version import VERSION
from cardproof.canfield.rules import rule_fields
from cardproof.cli.options import SeedRange
from cardproof.cli.terminal.survey_report import dollars, span, standard_error, table
from cardproof.survey import Comparison, compare
from cardproof.survey.api import EVERY_SEED
from cardproof.survey.comparison import Side
from cardproof.survey.export import rules_label
from cardproof.survey.records import Player
from cardproof.words import counted, file_name

_EXAMPLES = """\b
Example:
  cardproof survey --seeds 1-2000 --rules pysol --db pysol.db
  cardproof survey --seeds 1-2000 --rules classic --db classic.db
  cardproof compare pysol.db classic.db
"""


@click.command(epilog=_EXAMPLES)
@click.argument("first")
@click.argument("second")
@click.option("--seeds", type=SeedRange(), help="Only these.  [default: all that both hold]")
@click.option("--pysol", type=SeedRange(), help="The same, for surveys of PySolFC's games.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def command(
    *, first: str, second: str, seeds: range | None, pysol: range | None, as_json: bool
) -> None:
    """Compare two surveys deal by deal: the first's win rate and payout, less the second's."""
    if seeds and pysol:
        raise click.UsageError("give --seeds or --pysol, not both")
    found = compare(first, second, seeds or pysol or EVERY_SEED)
    if seeds and found.pysol:
        raise click.UsageError("these surveys hold PySolFC games: use --pysol")
    if pysol and not found.pysol:
        raise click.UsageError("these surveys hold seeds: use --seeds")
    click.echo(_json(found) if as_json else table(_lines(found, first, second)))


def _json(found: Comparison) -> str:
    figures = {field.name: getattr(found, field.name) for field in fields(found)}
    figures["pysol" if figures.pop("pysol") else "seeds"] = figures.pop("span")
    for name, side in ("first", found.first), ("second", found.second):
        rules = {"rules": side.rules.name, "rule_fields": rule_fields(side.rules)}
        figures[name] = side._asdict() | rules
    return json.dumps({"version": VERSION, **figures}, indent=2)


def _lines(found: Comparison, first: str, second: str) -> Iterator[tuple[str, str]]:
    yield from _side_lines("First", first, found.first, found.deals)
    yield from _side_lines("Second", second, found.second, found.deals)
    yield "Deals", f"{found.deals:,} in both ({span(found.pysol, *found.span)})"
    width = len(f"{found.deals:,}")
    for name, count in {
        "Both win": found.both,
        "Only first": found.only_first,
        "Only second": found.only_second,
        "Neither": found.neither,
        "Unknown": found.unknown,
    }.items():
        yield name, f"{count:{width},}  {count / found.deals:8.3%}"
    exact = " to ".join(f"{100 * bound:+.3f}" for bound in sorted(set(found.difference)))
    yield "Difference", f"{exact} points of win rate on these deals, first less second"
    low, high = found.interval
    method = "95% paired interval" + ("; unknown deals count both ways" if found.unknown else "")
    yield "All deals", f"{100 * low:+.3f} to {100 * high:+.3f} points ({method})"
    least, most = found.net_difference
    if least == most:
        gain = f"{dollars(least, round)} a deal"
    else:
        gain = f"{dollars(least, floor)} to {dollars(most, ceil)} a deal, as not all are proved"
    yield "Payout", gain + standard_error(found.net_difference_error, found.deals)


def _side_lines(name: str, path: str, side: Side, deals: int) -> Iterator[tuple[str, str]]:
    who = Player(side.player, side.effort) if side.player else "solver"
    yield name, f"{file_name(path)}: the {who}, under {rules_label(side.rules)}"
    unknown = f", {side.unknown:,} unknown" if side.unknown else ""
    left_out = f"; {counted(side.left_out, 'unpaired deal')} left out" if side.left_out else ""
    yield "", f"{side.won:,} won ({side.won / deals:.3%}){unknown}{left_out}"
