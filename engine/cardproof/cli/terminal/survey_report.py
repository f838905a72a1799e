"""The figures of a survey, as text and as JSON."""

import json
from collections.abc import Callable, Iterable, Iterator
from math import ceil, floor
from typing import NamedTuple

from cardproof._version import VERSION
from cardproof.canfield.rules import Rules, rule_fields
from cardproof.display.canfield.words import short_name
from cardproof.survey import Summary
from cardproof.survey.records import Player
from cardproof.words import counted


class Report(NamedTuple):
    summary: Summary
    seeds: range
    best: bool
    certify: bool
    read: int
    """The rows that this run took from the file as they were."""
    state_limits: list[int]

    def as_json(self) -> str:
        return (_player_json if self.summary.player else _solver_json)(self)

    def as_text(self) -> str:
        lines = (_player_lines if self.summary.player else _solver_lines)(self)
        if self.read:
            rows = f"{self.read:,} of {counted(self.summary.deals, 'row')}"
            lines.append(("Stored", f"{rows} read from the file, and not checked again"))
            lines.append(("", "`cardproof check` confirms them"))
        return table(lines)


def _solver_json(report: Report) -> str:
    summary = report.summary
    payout = {
        "best_proved": summary.best_proved,
        "best_certified": summary.best_certified,
        "mean_net": summary.mean_net[0],
        "mean_net_at_most": summary.mean_net[1],
        "mean_net_exact": summary.best_proved == summary.deals,
        "mean_net_error": summary.mean_net_error,
    }
    fields = {
        **_subject_fields(report),
        "state_limits": report.state_limits,
        "solver_versions": summary.versions,
        "winnable": summary.winnable,
        "unwinnable": summary.unwinnable,
        "unknown": summary.unknown,
        "certified": summary.certified,
        "needs_argument": summary.needs_argument,
        "unchecked": summary.unchecked,
        "interval": summary.interval,
        "seconds": summary.seconds,
    }
    return json.dumps(fields | payout if report.best else fields, indent=2)


def _solver_lines(report: Report) -> list[tuple[str, str]]:
    summary, seeds, best, certify, read, state_limits = report
    limits = " or ".join(f"{limit:,}" for limit in state_limits)
    width = len(f"{summary.deals:,}")
    counts = {
        "Winnable": summary.winnable,
        "Unwinnable": summary.unwinnable,
        "Unknown": summary.unknown,
    }
    shows_checks = certify or summary.unchecked < summary.unwinnable
    low, high = summary.interval
    method = "95% Wilson interval" + ("; unknown deals count both ways" if summary.unknown else "")
    return [
        ("Rules", short_name(summary.rules)),
        (
            "Deals",
            f"{_deals(summary, seeds)}, with every card known",
        ),
        *((name, f"{n:{width},}  {n / summary.deals:8.3%}") for name, n in counts.items()),
        ("Win rate", f"{low:.3%} to {high:.3%} ({method})"),
        *(_payout_lines(summary) if best else ()),
        *(_certificate_lines(summary, best, read > 0) if shows_checks else ()),
        ("Solver", f"{', '.join(summary.versions)}, {summary.seconds:,.1f} s in all"),
        *([("State limit", f"{limits} positions a deal")] if limits else ()),
    ]


def _player_json(report: Report) -> str:
    summary = report.summary
    fields = {
        **_subject_fields(report),
        "player": summary.player,
        "effort": summary.effort,
        "player_version": min(summary.versions, default=None),
        "won": summary.won,
        "interval": summary.interval,
        "mean_net": summary.mean_net[0],
        "mean_net_error": summary.mean_net_error,
        "seconds": summary.seconds,
        "seconds_per_game": summary.seconds / summary.deals,
    }
    return json.dumps(fields, indent=2)


def _player_lines(report: Report) -> list[tuple[str, str]]:
    summary, seeds, *_ = report
    low, high = summary.interval
    player, mean = Player(str(summary.player), summary.effort), dollars(summary.mean_net[0], round)
    return [
        ("Rules", short_name(summary.rules)),
        ("Deals", f"{_deals(summary, seeds)}, with no hidden card seen"),
        ("Played by", f"the {player}, version {', '.join(summary.versions)}"),
        ("Won", f"{summary.won:,}  {summary.won / summary.deals:.3%}"),
        ("Win rate", f"{low:.3%} to {high:.3%} (95% Wilson interval)"),
        ("Mean payout", f"{mean} net{standard_error(summary.mean_net_error, summary.deals)}"),
        ("CPU time", f"{1000 * summary.seconds / summary.deals:,.1f} ms a game"),
    ]


def standard_error(error: float, deals: int) -> str:
    return f" (standard error ${error:.2f})" if deals > 1 else " (one deal tells nothing of others)"


def span(pysol: bool, first: int, last: int) -> str:
    return f"{'PySolFC games' if pysol else 'seeds'} {first}-{last}"


def rows_within(rows: int, seeds: range, *, pysol: bool) -> str:
    gaps = f"; {len(seeds) - rows:,} of them missing" if rows < len(seeds) else ""
    return f"{rows:,} ({span(pysol, seeds[0], seeds[-1])}{gaps})"


def _deals(summary: Summary, seeds: range) -> str:
    return rows_within(summary.deals, seeds, pysol=summary.pysol)


def rules_fields(rules: Rules) -> dict[str, object]:
    return {"rules": rules.name, "rule_fields": rule_fields(rules), "short_name": short_name(rules)}


def _subject_fields(report: Report) -> dict[str, object]:
    summary, seeds, *_ = report
    return {
        **rules_fields(summary.rules),
        "version": VERSION,
        "pysol" if summary.pysol else "seeds": [seeds[0], seeds[-1]],
        "deals": summary.deals,
        "read": report.read,
    }


def table(lines: Iterable[tuple[str, str]]) -> str:
    return "\n".join(f"{name:<13}{text}" for name, text in lines)


def _payout_lines(summary: Summary) -> list[tuple[str, str]]:
    least, most = summary.mean_net
    if summary.best_proved == summary.deals:
        mean = f"{dollars(least, round)} net, exact for these deals"
    else:
        mean = f"at least {dollars(least, floor)} net, at most {dollars(most, ceil)}"
    return [
        ("Mean payout", mean + standard_error(summary.mean_net_error, summary.deals)),
        ("Best proved", f"{summary.best_proved:,} of {summary.deals:,} deals"),
    ]


def _certificate_lines(summary: Summary, best: bool, was_read: bool) -> Iterator[tuple[str, str]]:
    losses = f"of {summary.unwinnable:,} losses"
    payouts = f", and {summary.best_certified:,} of their best payouts" if best else ""
    source = "as the file has it" if was_read else "under a machine-checked theorem"
    yield "Certified", f"{summary.certified:,} {losses}{payouts}, {source}"
    if summary.needs_argument:
        yield (
            "Checked only",
            f"{summary.needs_argument:,} {losses} hold, but need a written argument",
        )
    if summary.unchecked:
        yield "Unchecked", f"{summary.unchecked:,} {losses} have no checked certificate"


def dollars(amount: float, to_whole: Callable[[float], int]) -> str:
    cents = to_whole(round(amount * 100, 6))
    return f"{'-' if cents < 0 else '+'}${abs(cents) / 100:.2f}"
