"""A picture of a survey: the spread of difficulty and of payout."""

from collections import Counter, defaultdict
from math import floor, log10
from textwrap import fill
from typing import TYPE_CHECKING, Final

from cardproof.canfield import transition
from cardproof.display.canfield.words import short_name
from cardproof.display.plots import BLUE, GREY, ORANGE, check_plot, panels
from cardproof.files import FilePath
from cardproof.solver import Verdict
from cardproof.survey.api import EVERY_SEED, open_store
from cardproof.survey.export import check_destination
from cardproof.survey.records import Player
from cardproof.survey.statistics import Summary

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_BINS_PER_DECADE: Final = 5
_SHORTEST_SECONDS: Final = 1e-6
_COLOURS: Final = {Verdict.WINNABLE: BLUE, Verdict.UNWINNABLE: ORANGE, Verdict.UNKNOWN: GREY}
_PLAYERS_NAMES: Final = {Verdict.WINNABLE: "won", Verdict.UNKNOWN: "lost"}
_UNPROVED_COLOUR: Final = "#bbbbbb"
_GAP_BEFORE_WIN: Final = 30
_TITLE_COLUMNS: Final = 100


def write_plot(db: FilePath, path: FilePath, seeds: range = EVERY_SEED) -> None:
    """Draw the stored seeds as PNG, SVG or PDF, by the ending of `path`; `"-"` gets PNG."""
    check_destination(db, path)
    check_plot(path)
    times = defaultdict[Verdict, Counter[int]](Counter)
    proved, unproved = Counter[int](), Counter[int]()
    with open_store(db, seeds) as store:
        summary = store.summary(seeds)
        for row in store.rows(seeds):
            decades = log10(max(row.seconds, _SHORTEST_SECONDS))
            times[row.verdict][floor(decades * _BINS_PER_DECADE)] += 1
            (proved if row.best_proved else unproved)[row.net] += 1

    names = _PLAYERS_NAMES if summary.player else {}
    with panels(path, _title(summary), 2, sharey=True) as (left, right):
        left.set(yscale="log", ylim=(0.7, summary.deals * 5), ylabel="Deals")
        _draw_times(left, times, names)
        _draw_payouts(right, proved, unproved, names.get(Verdict.UNKNOWN, "best found"))
        for axes, legend_at in ((left, "upper right"), (right, "upper center")):
            axes.yaxis.set_major_formatter("{x:,.0f}")
            axes.yaxis.set_minor_formatter("")
            axes.legend(frameon=False, loc=legend_at)


def _title(summary: Summary) -> str:
    low, high = summary.interval
    won = f"won by the {Player(summary.player, summary.effort)}" if summary.player else "winnable"
    deals = "PySolFC games" if summary.pysol else "deals"
    headline = (
        f"Canfield, {summary.rules.name} rules, {summary.deals:,} {deals}: "
        f"{low:.2%} to {high:.2%} {won} (95% interval)"
    )
    if summary.player:
        mean = f"{summary.mean_net[0]:+.2f} dollars (standard error {summary.mean_net_error:.2f})"
        headline += f"\nMean payout less the pack: {mean}"
    if summary.rules.name != "custom":
        return headline
    return f"{headline}\n{fill(short_name(summary.rules), _TITLE_COLUMNS)}"


def _draw_times(
    axes: "Axes", times: dict[Verdict, Counter[int]], names: dict[Verdict, str]
) -> None:
    from matplotlib.ticker import LogLocator

    for verdict, colour in _COLOURS.items():
        if counts := times.get(verdict):
            bins = range(min(counts), max(counts) + 1)
            edges = [10 ** (each / _BINS_PER_DECADE) for each in (*bins, bins.stop)]
            heights = [counts[each] for each in bins]
            axes.stairs(heights, edges, color=colour, fill=True, alpha=0.12)
            label = f"{names.get(verdict, verdict)} ({counts.total():,})"
            axes.stairs(heights, edges, color=colour, linewidth=1.5, label=label)
    axes.set(xscale="log", xlabel="Seconds spent on a deal")
    axes.xaxis.set_major_formatter("{x:g}")
    shortest, longest = axes.get_xlim()
    if longest < 100 * shortest:  # a player's games are too alike to span many powers of ten
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.xaxis.set_minor_formatter("")


def _draw_payouts(
    axes: "Axes", proved: Counter[int], unproved: Counter[int], unproved_label: str
) -> None:
    """The win pays far more than any loss, so its bar is drawn after a gap, off the scale."""
    win = transition.net(transition.PACK_SIZE)
    wins = proved.pop(win, 0) + unproved.pop(win, 0)
    best_loss = max([0, *proved, *unproved])
    win_at = best_loss + _GAP_BEFORE_WIN
    width = transition.PAY_PER_CARD * 0.8
    axes.bar(win_at, wins, width * 1.5, color=_COLOURS[Verdict.WINNABLE], label="won")
    for counts, below, colour, label in (
        (proved, Counter[int](), _COLOURS[Verdict.UNWINNABLE], "proved best"),
        (unproved, proved, _UNPROVED_COLOUR, unproved_label),
    ):
        if counts:
            bottoms = [below[net] for net in counts]
            heights = list(counts.values())
            axes.bar(list(counts), heights, width, bottom=bottoms, color=colour, label=label)
    ticks = range(-transition.PACK_PRICE, best_loss + 1, 25 if best_loss < 100 else 50)
    axes.set_xticks([*ticks, win_at], [f"{net:+d}" if net else "0" for net in (*ticks, win)])
    axes.axvline(win_at - _GAP_BEFORE_WIN / 2, color="#999999", linestyle=":", linewidth=1)
    axes.set_xlabel("Payout less the price of the pack, in dollars")
