"""A picture of counting in Burt's Game: where the edge lies, and what it takes to use it."""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Final

from cardproof.burt.counting import Study
from cardproof.display.counting_report import play_in_words
from cardproof.errors import InvalidInputError
from cardproof.files import FilePath, atomic_writer, check_output

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_BLUE, _ORANGE, _GREY = "#0072b2", "#d55e00", "#666666"
_ENDINGS: Final = (".png", ".svg", ".pdf")


def check_plot(path: FilePath) -> None:
    """Refuse now what would otherwise fail after the work is done."""
    if Path(path).suffix.lower() not in _ENDINGS:
        raise InvalidInputError(f"the name of a plot must end in {' or '.join(_ENDINGS)}: {path}")
    if find_spec("matplotlib") is None:
        raise InvalidInputError("a plot needs matplotlib: install cardproof's `plot` extra")
    check_output(path)


def write_plot(study: Study, path: FilePath) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 4), dpi=120, layout="constrained")
    figure.suptitle(f"Burt's Game for a counter who draws {play_in_words(study)}")
    for axes, draw in zip(figure.subplots(1, 2), (_draw_depths, _draw_campaigns), strict=True):
        draw(axes, study)
        axes.yaxis.set_major_formatter("{x:.0%}")
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", color="#e6e6e6")
    with atomic_writer(path) as file:
        figure.savefig(file, format=Path(path).suffix.lower()[1:])


def _draw_depths(axes: "Axes", study: Study) -> None:
    cards = [depth.cards for depth in study.depths]
    shares = [depth.favourable / depth.hands for depth in study.depths]
    axes.bar(cards, shares, color=_BLUE, zorder=2, label="Hands with an edge")
    ahead = [depth for depth in study.depths if depth.favourable]
    edges = [depth.gain / depth.favourable for depth in ahead]
    axes.plot([depth.cards for depth in ahead], edges, ".-", color=_ORANGE, label="Their mean edge")
    axes.set(title="The edge comes late in the pack (exact)", xlabel="Cards left")
    axes.invert_xaxis()
    axes.legend(frameon=False, loc="upper left")


def _draw_campaigns(axes: "Axes", study: Study) -> None:
    for betting, _, chance, error, hands, hands_error in study.campaigns:
        colour = _GREY if betting.high == betting.low else _ORANGE if betting.by_count else _BLUE
        axes.errorbar(hands, chance, error, hands_error, "o", color=colour, markersize=4)
        goes_right = colour != _BLUE
        axes.annotate(
            str(betting),
            (hands, chance),
            xytext=(6, -3) if goes_right else (-6, 3),
            textcoords="offset points",
            ha="left" if goes_right else "right",
            color=colour,
            fontsize=8,
        )
    axes.set(xscale="log", xlabel="Hands in a game, on average", ylim=(-0.04, 1.06))
    axes.set_title("The chance to break the bank (sampled)")
    axes.xaxis.set_major_formatter("{x:,.0f}")
