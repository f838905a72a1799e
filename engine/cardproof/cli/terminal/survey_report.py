"""The figures of a survey, as text and as JSON."""

import json
from collections.abc import Callable, Iterable, Iterator
from math import ceil, floor

from cardproof._version import VERSION
from cardproof.canfield.rules import rule_fields
from cardproof.survey import Summary
from cardproof.survey.export import rules_label
from cardproof.survey.records import Player


def solver_json(summary: Summary, seeds: range, best: bool) -> str:
    payout = {
        "best_proved": summary.best_proved,
        "best_certified": summary.best_certified,
        "mean_net": summary.mean_net[0],
        "mean_net_at_most": summary.mean_net[1],
        "mean_net_exact": summary.best_proved == summary.deals,
        "mean_net_error": summary.mean_net_error,
    }
    fields = {
        **_subject_fields(summary, seeds),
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
    return json.dumps(fields | payout if best else fields, indent=2)


def solver_text(summary: Summary, seeds: range, best: bool, certify: bool) -> str:
    width = len(f"{summary.deals:,}")
    counts = {
        "Winnable": summary.winnable,
        "Unwinnable": summary.unwinnable,
        "Unknown": summary.unknown,
    }
    shows_checks = certify or summary.unchecked < summary.unwinnable
    low, high = summary.interval
    method = "95% Wilson interval" + ("; unknown deals count both ways" if summary.unknown else "")
    lines = [
        ("Rules", rules_label(summary.rules)),
        (
            "Deals",
            f"{_deals(summary, seeds)}, with every card known",
        ),
        *((name, f"{n:{width},}  {n / summary.deals:8.3%}") for name, n in counts.items()),
        ("Win rate", f"{low:.3%} to {high:.3%} ({method})"),
        *(_payout_lines(summary) if best else ()),
        *(_certificate_lines(summary, best) if shows_checks else ()),
        ("Solver", f"{', '.join(summary.versions)}, {summary.seconds:,.1f} s in all"),
    ]
    return table(lines)


def player_json(summary: Summary, seeds: range) -> str:
    fields = {
        **_subject_fields(summary, seeds),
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


def player_text(summary: Summary, seeds: range) -> str:
    low, high = summary.interval
    player, mean = Player(str(summary.player), summary.effort), dollars(summary.mean_net[0], round)
    return table(
        [
            ("Rules", rules_label(summary.rules)),
            ("Deals", f"{_deals(summary, seeds)}, with no hidden card seen"),
            ("Played by", f"the {player}, version {', '.join(summary.versions)}"),
            ("Won", f"{summary.won:,}  {summary.won / summary.deals:.3%}"),
            ("Win rate", f"{low:.3%} to {high:.3%} (95% Wilson interval)"),
            ("Mean payout", f"{mean} net{standard_error(summary.mean_net_error, summary.deals)}"),
            ("CPU time", f"{1000 * summary.seconds / summary.deals:,.1f} ms a game"),
        ]
    )


def standard_error(error: float, deals: int) -> str:
    return f" (standard error ${error:.2f})" if deals > 1 else " (one deal tells nothing of others)"


def span(pysol: bool, first: int, last: int) -> str:
    return f"{'PySolFC games' if pysol else 'seeds'} {first}-{last}"


def _deals(summary: Summary, seeds: range) -> str:
    return f"{summary.deals:,} ({span(summary.pysol, seeds[0], seeds[-1])})"


def _subject_fields(summary: Summary, seeds: range) -> dict[str, object]:
    return {
        "rules": summary.rules.name,
        "rule_fields": rule_fields(summary.rules),
        "version": VERSION,
        "pysol" if summary.pysol else "seeds": [seeds[0], seeds[-1]],
        "deals": summary.deals,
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


def _certificate_lines(summary: Summary, best: bool) -> Iterator[tuple[str, str]]:
    losses = f"of {summary.unwinnable:,} losses"
    payouts = f", and {summary.best_certified:,} of their best payouts" if best else ""
    yield "Certified", f"{summary.certified:,} {losses}{payouts}, under a machine-checked theorem"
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
