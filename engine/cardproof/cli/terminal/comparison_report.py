"""Surveys side by side, as text and as JSON."""

import json
from collections.abc import Iterator
from dataclasses import fields
from math import ceil, floor

from cardproof._version import VERSION
from cardproof.cli.terminal.survey_report import dollars, rules_fields, span, standard_error, table
from cardproof.display.canfield.words import short_name
from cardproof.errors import printable
from cardproof.survey.comparison import Comparison, Entry, Side, Standings
from cardproof.survey.records import Numbering, Player
from cardproof.words import counted, file_name

_OF_ANY_NUMBER = ("deals", "contradictions")
_HEADINGS = ("File", "Rules", "Won", "Unknown", "Win rate", "Less the first's", "Mean payout")


def comparison_json(standings: Standings) -> str:
    found, is_pair = standings.first_two, len(standings.entries) == 2
    names = [field.name for field in fields(found)] if is_pair else _OF_ANY_NUMBER
    figures = {name: getattr(found, name) for name in names if name not in ("pysol", "span")}
    figures["pysol" if found.pysol else "seeds"] = found.span
    if is_pair:
        figures |= {"first": _side_fields(found.first), "second": _side_fields(found.second)}
    figures["surveys"] = list(map(_entry_fields, standings.entries))
    return json.dumps({"version": VERSION, **figures}, indent=2)


def comparison_text(standings: Standings) -> str:
    found, entries = standings.first_two, standings.entries
    if len(entries) == 2:
        return _printable_lines(table(_pair_lines(found, entries[0].path, entries[1].path)))
    rows = [_HEADINGS, *(_cells(each, is_first=not at) for at, each in enumerate(entries))]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    sides = "<<>>>>>"
    lines = ["  ".join(map("{:{}{}}".format, row, sides, widths)).rstrip() for row in rows]
    notes = [
        ("Deals", f"{found.deals:,} in all {len(entries)} ({span(found.pysol, *found.span)})"),
        ("Win rate", "95% Wilson intervals; unknown deals count both ways"),
        ("Difference", "95% paired intervals, in points of win rate"),
        ("Payout", "bounds for these deals, less the price of the pack"),
    ]
    return _printable_lines("\n".join([*lines, "", table(notes)]))


def contradiction_warning(standings: Standings) -> str:
    found, seeds = standings.first_two, ", ".join(map(str, standings.contradicted))
    noun = (Numbering.PYSOL if found.pysol else Numbering.SEEDS).noun
    more = ", ..." if found.contradictions > len(standings.contradicted) else ""
    return (
        f"warning: the surveys contradict each other on {counted(found.contradictions, 'deal')}, "
        f"won in one and unwinnable in another under the same rules: {noun} {seeds}{more}. "
        "`cardproof check` finds the wrong rows."
    )


def _printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def _side_fields(side: Side) -> dict[str, object]:
    return side._asdict() | rules_fields(side.rules)


def _entry_fields(entry: Entry) -> dict[str, object]:
    return {
        "file": entry.path,
        **_side_fields(entry.side),
        "interval": entry.interval,
        "from_first": entry.from_first,
        "mean_net": entry.mean_net[0],
        "mean_net_at_most": entry.mean_net[1],
    }


def _cells(entry: Entry, *, is_first: bool) -> tuple[str, ...]:
    return (
        *(file_name(entry.path), entry.name, f"{entry.side.won:,}", f"{entry.side.unknown:,}"),
        " to ".join(f"{bound:.2%}" for bound in entry.interval),
        "" if is_first else " to ".join(f"{100 * bound:+.2f}" for bound in entry.from_first),
        _between(*entry.mean_net),
    )


def _between(least: float, most: float) -> str:
    if least == most:
        return dollars(least, round)
    return f"{dollars(least, floor)} to {dollars(most, ceil)}"


def _pair_lines(found: Comparison, first: str, second: str) -> Iterator[tuple[str, str]]:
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
    gain = f"{_between(least, most)} a deal{'' if least == most else ', as not all are proved'}"
    yield "Payout", gain + standard_error(found.net_difference_error, found.deals)


def _side_lines(name: str, path: str, side: Side, deals: int) -> Iterator[tuple[str, str]]:
    who = Player(side.player, side.effort) if side.player else "solver"
    yield name, f"{file_name(path)}: the {who}, under {short_name(side.rules)}"
    unknown = f", {side.unknown:,} unknown" if side.unknown else ""
    left_out = f"; {counted(side.left_out, 'unpaired deal')} left out" if side.left_out else ""
    yield "", f"{side.won:,} won ({side.won / deals:.3%}){unknown}{left_out}"
