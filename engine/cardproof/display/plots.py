"""What the plots share. matplotlib is an extra, so it is imported only to draw."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Final

from cardproof.errors import InvalidInputError
from cardproof.files import FilePath, atomic_writer, check_output, is_standard_output

BLUE, ORANGE, GREY = "#0072b2", "#d55e00", "#666666"
_ENDINGS: Final = (".png", ".svg", ".pdf")


def check_plot(path: FilePath) -> None:
    """Refuse now what would otherwise fail after the work is done."""
    check_output(path)
    if _ending(path) not in _ENDINGS:
        raise InvalidInputError(f"the name of a plot must end in {' or '.join(_ENDINGS)}: {path}")
    if find_spec("matplotlib") is None:
        raise InvalidInputError("a plot needs matplotlib: install cardproof's `plot` extra")


@contextmanager
def panels(path: FilePath, title: str, count: int, *, sharey: bool = False) -> Iterator[Any]:
    """The axes to draw on. The figure is then written as the path's ending says."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 4), dpi=120, layout="constrained")
    figure.suptitle(title)
    yield figure.subplots(1, count, sharey=sharey, squeeze=False)[0]
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", color="#e6e6e6")
        axes.set_axisbelow(True)
    with atomic_writer(path) as file:
        figure.savefig(file, format=_ending(path)[1:])


def _ending(path: FilePath) -> str:
    return Path(path).suffix.lower() or (".png" if is_standard_output(path) else "")
