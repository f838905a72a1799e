"""A picture of counting in Burt's Game: where the edge lies, and what it takes to use it."""

from itertools import cycle
from typing import TYPE_CHECKING

from cardproof.burt.counting import Study
from cardproof.display.burt.counting_report import FEWEST_GAMES_SHOWN, play_in_words
from cardproof.display.plots import BLUE, GREY, ORANGE, panels
from cardproof.files import FilePath

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def write_plot(study: Study, path: FilePath) -> None:
    title = f"Burt's Game for a counter who draws {play_in_words(study)}"
    with panels(path, title, 2) as both:
        for axes, draw in zip(both, (_draw_depths, _draw_campaigns), strict=True):
            draw(axes, study)
            axes.yaxis.set_major_formatter("{x:.0%}")


def _draw_depths(axes: "Axes", study: Study) -> None:
    cards = [depth.cards for depth in study.depths]
    shares = [depth.favourable / depth.hands for depth in study.depths]
    axes.bar(cards, shares, color=BLUE, zorder=2, label="Hands with an edge")
    ahead = [depth for depth in study.depths if depth.favourable]
    edges = [depth.gain / depth.favourable for depth in ahead]
    axes.plot([depth.cards for depth in ahead], edges, ".-", color=ORANGE, label="Their mean edge")
    axes.set(title="The edge comes late in the pack (exact)", xlabel="Cards left")
    axes.invert_xaxis()
    axes.legend(frameon=False, loc="upper left")


def _draw_campaigns(axes: "Axes", study: Study) -> None:
    """The legend names the points, since labels beside them would collide."""
    shown = [each for each in study.campaigns if each.games >= FEWEST_GAMES_SHOWN]
    for (betting, _, chance, error, hands, hands_error), mark in zip(shown, cycle("sDo^v<>x")):
        colour = GREY if betting.high == betting.low else ORANGE if betting.by_count else BLUE
        axes.errorbar(hands, chance, error, hands_error, mark, color=colour, label=str(betting))
    if shown:
        axes.legend(frameon=False, fontsize=8, loc="center left", bbox_to_anchor=(1, 0.5))
    axes.set(xscale="log", xlabel="Hands in a game, on average", ylim=(-0.04, 1.06))
    axes.set_title("The bank broken, or else ruin (sampled)")
    axes.xaxis.set_major_formatter("{x:,.0f}")
