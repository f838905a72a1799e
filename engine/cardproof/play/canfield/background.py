"""Searches on a worker thread, so that the table answers keys while the solver thinks."""

from collections.abc import Callable
from functools import partial
from threading import Event
from typing import TypeVar

from textual.worker import get_current_worker

from cardproof.errors import CardproofError
from cardproof.play.shell import CardTable
from cardproof.solver.limits import Progress

_T = TypeVar("_T")


class _UnwantedError(Exception):
    """Stops a search whose answer nobody is waiting for."""


class Searches:
    def __init__(self, table: CardTable, refused: Callable[[str], None]) -> None:
        """`refused` is told why a search could not be made."""
        self._table, self._refused = table, refused
        self._cancelled = Event()

    def start(self, search: Callable[[Progress], _T], done: Callable[[_T], None]) -> None:
        """`done` is called on the interface's thread, unless `cancel` comes first."""
        self.cancel()
        cancelled = self._cancelled = Event()

        def deliver(tell: Callable[[], None]) -> None:
            if not cancelled.is_set():
                tell()
                self._table.redraw()

        def work() -> None:
            worker = get_current_worker()

            def progress(_states: int, _seconds: float) -> None:
                if cancelled.is_set() or worker.is_cancelled:
                    raise _UnwantedError

            try:
                tell = partial(done, search(progress))
            except _UnwantedError:
                return
            except CardproofError as error:
                tell = partial(self._refused, str(error))
            self._table.call_later(deliver, tell)

        self._table.run_worker(work, thread=True)

    def cancel(self) -> None:
        self._cancelled.set()
