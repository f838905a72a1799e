"""Several surveys side by side, as a CSV file and as a plot."""

import csv
from codecs import getwriter
from collections.abc import Sequence
from math import inf
from typing import Final

from cardproof.canfield.rule_field import RuleField
from cardproof.canfield.rules import FIELDS
from cardproof.display.canfield.words import short_name
from cardproof.display.plots import BLUE, panels
from cardproof.files import FilePath, atomic_writer
from cardproof.survey.comparison import Entry, Standings
from cardproof.words import file_name

_COLUMNS: Final = (
    *("file", "rules", "player", "effort", "deals", "won", "unknown", "win_rate"),
    *("win_rate_low", "win_rate_high", "difference_low", "difference_high"),
    *("mean_net", "mean_net_at_most"),
)


def write_standings_csv(standings: Standings, path: FilePath) -> None:
    """The rules' fields come last, a column each, so that any of them can be an axis."""
    with atomic_writer(path) as file:
        writer = csv.writer(getwriter("utf-8")(file), lineterminator="\n")
        writer.writerow((*_COLUMNS, *FIELDS))
        for entry in standings.entries:
            side, deals = entry.side, standings.deals
            figures = side.won / deals, *entry.interval, *entry.from_first, *entry.mean_net
            writer.writerow(
                (
                    *(_as_text(file_name(entry.path)), short_name(side.rules)),
                    *(side.player and _as_text(side.player), side.effort and _as_text(side.effort)),
                    *(deals, side.won, side.unknown, *(f"{each:.6f}" for each in figures)),
                    *(each.spelling(getattr(side.rules, name)) for name, each in FIELDS.items()),
                )
            )


def _as_text(value: object) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    text = str(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def write_standings_plot(standings: Standings, path: FilePath) -> None:
    """Win rates with their intervals: along one rule, if the surveys differ in that alone."""
    entries, deals = standings.entries, standings.deals
    title = f"Canfield: the win rate on the same {deals:,} deals, with 95% intervals"
    if field := _only_difference(entries):
        entries = sorted(entries, key=lambda each: _order(getattr(each.side.rules, field.name)))
        labels = [field.spelling(getattr(each.side.rules, field.name)) for each in entries]
    else:
        labels = [each.name.replace(" --", "\n--").replace(", ", "\n") for each in entries]
    rates = [each.side.won / deals for each in entries]
    below = [rate - each.interval[0] for rate, each in zip(rates, entries, strict=True)]
    above = [each.interval[1] - rate for rate, each in zip(rates, entries, strict=True)]
    with panels(path, title, 1) as (axes,):
        places, style = range(len(entries)), "o-" if field else "o"
        axes.errorbar(places, rates, [below, above], fmt=style, color=BLUE, capsize=4)
        axes.set_xticks(places, labels, parse_math=False)
        axes.set(xlim=(-0.5, len(entries) - 0.5), ylabel="Deals won")
        axes.yaxis.set_major_formatter(lambda rate, _: f"{100 * rate:g}%")
        if field:
            shortest = min((each.name for each in entries), key=len)
            axes.set_xlabel(f"--{field.flag}, and otherwise as in {shortest}", parse_math=False)


def _only_difference(entries: Sequence[Entry]) -> RuleField | None:
    sides = [each.side for each in entries]
    varying = [name for name in FIELDS if len({getattr(each.rules, name) for each in sides}) > 1]
    has_one_player = len({(each.player, each.effort) for each in sides}) == 1
    return FIELDS[varying[0]] if len(varying) == 1 and has_one_player else None


def _order(value: object) -> tuple[float, str]:
    """Numbers first, and then such as `unlimited`."""
    return (value, "") if isinstance(value, int) else (inf, str(value))
