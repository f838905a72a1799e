"""The `--csv` and the `--plot` of a command that reads surveys."""

from collections.abc import Callable, Iterable
from itertools import product

import click

from cardproof.display.plots import check_plot
from cardproof.files import is_same_file, is_standard_output
from cardproof.survey.export import check_destination


class Exports:
    """Bad paths are refused at once, before any work is done."""

    def __init__(self, csv: str | None, plot: str | None, *, databases: Iterable[str]) -> None:
        self._csv, self._plot = csv, plot
        paths = [path for path in (csv, plot) if path is not None]
        for db, path in product(databases, paths):
            check_destination(db, path)
        if plot is not None:
            check_plot(plot)
        on_stdout = sum(map(is_standard_output, paths))
        if on_stdout > 1 or (len(paths) > 1 and not on_stdout and is_same_file(*paths)):
            raise click.UsageError("--csv and --plot cannot write to the same place")
        self.use_standard_output = bool(on_stdout)

    def write(self, write_csv: Callable[[str], None], write_plot: Callable[[str], None]) -> None:
        """Standard output comes last: a reader that stops early must not cost the other export."""
        writers = [(write_csv, self._csv), (write_plot, self._plot)]
        for write, path in sorted(writers, key=lambda each: is_standard_output(each[1])):
            if path is not None:
                write(path)
