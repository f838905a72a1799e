"""Shows a report's opening once the verdict is known, while the search for its line goes on."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from itertools import islice

from cardproof.cli.terminal import search_progress, show
from cardproof.solver.result import Verdict


class EarlyVerdict(ExitStack):
    """It owns the line of progress, which must be erased before anything else is printed."""

    def __init__(
        self, opening: Callable[[Verdict], Iterable[str]], time_limit: float, *, err: bool
    ) -> None:
        super().__init__()
        self._opening, self._time_limit, self._err = opening, time_limit, err
        self._lines_shown = 0
        self._report = self.enter_context(search_progress(time_limit))

    def progress(self, states: int, seconds: float) -> None:
        self._report(states, seconds)

    def announce(self, verdict: Verdict) -> None:
        if self._lines_shown:
            return
        self.close()
        lines = list(self._opening(verdict))
        with suppress(OSError):  # it recurs in `finish`, once any certificate is safe
            show(lines, err=self._err)
            self._lines_shown = len(lines)
        self._report = self.enter_context(search_progress(self._time_limit))

    def finish(self, report: Iterable[str]) -> None:
        show(islice(report, self._lines_shown, None), err=self._err)
