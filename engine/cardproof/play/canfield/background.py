"""Searches on a worker thread, so that the table answers keys while the solver thinks."""

from collections.abc import Callable
from threading import Event
from typing import Protocol, TypeVar

from textual.worker import get_current_worker

from cardproof.play.shell import CardTable
from cardproof.solver.limits import Progress

_T = TypeVar("_T")


class _UnwantedError(Exception):
    """Stops a search whose answer nobody is waiting for."""


class Background(Protocol):
    """Runs one search at a time, away from the interface."""

    def start(self, search: Callable[[Progress], _T], done: Callable[[_T], None]) -> None: ...

    def cancel(self) -> None: ...


class Searches:
    def __init__(self, table: CardTable) -> None:
        self._table = table
        self._cancelled = Event()

    def start(self, search: Callable[[Progress], _T], done: Callable[[_T], None]) -> None:
        """`done` is called on the interface's thread, unless `cancel` comes first."""
        self.cancel()
        cancelled = self._cancelled = Event()

        def deliver(answer: _T) -> None:
            if not cancelled.is_set():
                done(answer)
                self._table.redraw()

        def work() -> None:
            worker = get_current_worker()

            def progress(_states: int, _seconds: float) -> None:
                if cancelled.is_set() or worker.is_cancelled:
                    raise _UnwantedError

            try:
                answer = search(progress)
            except _UnwantedError:
                return
            self._table.call_later(deliver, answer)

        self._table.run_worker(work, thread=True)

    def cancel(self) -> None:
        self._cancelled.set()
