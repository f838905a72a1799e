"""Finds the move at which a game was lost.

Whatever leads to a winnable position is winnable, so along a played line the verdict changes at
most once, from won to lost, and bisection finds the place.
"""

import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from time import monotonic
from typing import Final, NamedTuple

from cardproof._pickles import reads_older_pickles
from cardproof.canfield.moves import Move
from cardproof.canfield.state import State
from cardproof.errors import FileError, IllegalMoveError, InvalidInputError, quoted
from cardproof.files import FilePath, check_output
from cardproof.solver.api import shortened, solve_without
from cardproof.solver.evidence import CertificateNotWrittenError
from cardproof.solver.limits import (
    DEFAULT_MEGABYTES,
    DEFAULT_SECONDS,
    Allowance,
    Progress,
    check_limits,
    seconds_allowed,
)
from cardproof.solver.result import Result, Verdict

# Each round gives a position this share of the time, so one hard position cannot starve the rest.
_SHARES: Final = (1 / 256, 1 / 64, 1 / 16, 1 / 4, 1)
_INSTANT: Final = 1e-9  # a time limit must be positive


class Finding(StrEnum):
    """What a review found. `LOST_IN_RANGE` and `UNKNOWN` mean that a limit came first."""

    STILL_WINNABLE = "still_winnable"
    LOST_FROM_START = "lost_from_start"
    LOSING_MOVE = "losing_move"
    LOST_IN_RANGE = "lost_in_range"
    UNKNOWN = "unknown"


class NoteKind(StrEnum):
    MISTAKE = "mistake"
    BAD_LUCK = "bad_luck"


@reads_older_pickles
@dataclass(frozen=True, slots=True, kw_only=True)
class Note:
    """A move that mattered. A `mistake` never depends on a card that was unseen at the time."""

    number: int
    """It counts moves from 1."""
    move: Move
    kind: NoteKind
    cost: float
    """In dollars: the expected loss of a mistake, or else the loss with hindsight."""
    better: tuple[Move, ...]
    """The better line on the cards seen, or else the one that hindsight prefers."""
    reason: str
    """For people."""


@reads_older_pickles
@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    """Where a game was lost. A position's number counts the moves to it, so the start is 0."""

    finding: Finding
    last_winnable: int | None
    first_lost: int | None
    losing_move: Move | None = None
    """The move from `last_winnable` to `first_lost`, if the finding is `LOSING_MOVE`."""
    missed_win: tuple[Move, ...]
    """A win from `last_winnable`."""
    result: Result
    """For the last position, with the states and seconds of the whole review."""
    chances: tuple[float, ...] = ()
    """In a fair review, the chance of a win on the cards seen: at the start and after each move."""
    notes: tuple[Note, ...] = ()


class Reviewed(NamedTuple):
    review: Review
    certified: int | None
    """The position that the certificate is about, if one was written."""
    write_error: FileError | None


def review(
    start: State,
    moves: Iterable[Move | str],
    *,
    time_limit: float = DEFAULT_SECONDS,
    memory_limit: float = DEFAULT_MEGABYTES,
    best: bool = False,
    short: bool = False,
    progress: Progress | None = None,
    state_limit: int | None = None,
) -> Review:
    """The part of `cardproof.review` that sees every card."""
    if not isinstance(start, State):
        raise InvalidInputError(f"a review needs a Canfield State, not {quoted(start)}")
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise InvalidInputError(f"{quoted(moves)} is not a list of moves")
    played, positions = list(map(Move.parse, moves)), [start]
    for number, move in enumerate(played, start=1):
        try:
            positions.append(positions[-1].apply(move))
        except IllegalMoveError as error:
            raise IllegalMoveError(move, f"{error.reason} (move {number})") from None
    return review_positions(
        positions,
        played,
        time_limit=time_limit,
        memory_limit=memory_limit,
        best=best,
        short=short,
        progress=progress,
        state_limit=state_limit,
    ).review


def review_positions(
    positions: Sequence[State],
    moves: Sequence[Move],
    *,
    time_limit: float,
    memory_limit: float,
    best: bool = False,
    short: bool = False,
    certificate: FilePath | None = None,
    progress: Progress | None = None,
    on_verdict: Callable[[Verdict], None] | None = None,
    jobs: int = 1,
    state_limit: int | None = None,
) -> Reviewed:
    """`review`, for a game that has been played out, and with a certificate.

    `on_verdict` may hear early, and more than once, that the last position is decided.
    """
    check_limits(time_limit, memory_limit, state_limit)
    time_limit = seconds_allowed(time_limit, state_limit)
    time_limit = min(time_limit, sys.float_info.max)  # a whole number may be past any float
    inquiry = _Inquiry(
        positions, time_limit, memory_limit, state_limit, progress, short, on_verdict, jobs
    )
    last = len(positions) - 1
    if certificate is not None:
        check_output(certificate)
    # With `best`, the certificate waits for the payout, so that it is written only once.
    result = inquiry.probe(last, time_limit, certificate=None if best else certificate)
    is_decided_at_once = result.verdict is not Verdict.UNKNOWN
    inquiry.narrow(inquiry.seconds_left / 2 if best else inquiry.seconds_left)
    if inquiry.lost < last and result.verdict is Verdict.UNKNOWN:
        result = replace(result, verdict=Verdict.UNWINNABLE, method="an earlier position is lost")
    if short and 0 <= inquiry.won < last:
        inquiry.shorten_win(inquiry.seconds_left / 2 if best else inquiry.seconds_left)
    if best and not result.best_proved and (seconds := inquiry.seconds_left) > 0:
        richer = inquiry.probe(last, seconds, best=True, certificate=certificate)
        if richer.verdict is not Verdict.UNKNOWN:
            result = richer
        elif richer.foundation_cards > result.foundation_cards:
            result = replace(richer, verdict=result.verdict, method=result.method)
    if certificate is not None and inquiry.owes_certificate and result.verdict != Verdict.UNKNOWN:
        # The search that decided has given its memory back, so it is run again.
        index = last if is_decided_at_once else min(inquiry.lost, last)
        inquiry.probe(index, time_limit, best=best and result.best_proved, certificate=certificate)
        if inquiry.owes_certificate:
            inquiry.write_error = FileError("a limit ended the search for the certificate")
    found = Review(
        finding=inquiry.finding,
        last_winnable=inquiry.won if inquiry.won >= 0 else None,
        first_lost=inquiry.lost if inquiry.lost <= last else None,
        losing_move=moves[inquiry.won] if inquiry.finding is Finding.LOSING_MOVE else None,
        missed_win=inquiry.win,
        result=replace(result, states=inquiry.states, seconds=inquiry.elapsed),
    )
    return Reviewed(found, inquiry.certified, inquiry.write_error)


class _Inquiry:
    """Positions up to `won` are winnable, those from `lost` on are not, and the rest are open."""

    def __init__(
        self,
        positions: Sequence[State],
        time_limit: float,
        memory_limit: float,
        state_limit: int | None,
        progress: Progress | None,
        short: bool,
        on_verdict: Callable[[Verdict], None] | None,
        jobs: int,
    ) -> None:
        self._short, self._on_verdict, self._jobs = short, on_verdict, jobs
        self._positions, self._progress = positions, progress
        self._time_limit, self._memory_limit = time_limit, memory_limit
        self._state_limit, self._started = state_limit, monotonic()
        self.won, self.lost = -1, len(positions)
        self.win: tuple[Move, ...] = ()
        self.states = 0
        self.certified: int | None = None
        self.write_error: FileError | None = None

    @property
    def elapsed(self) -> float:
        return monotonic() - self._started

    @property
    def seconds_left(self) -> float:
        return self._time_limit - self.elapsed

    @property
    def owes_certificate(self) -> bool:
        return self.certified is None and self.write_error is None

    @property
    def finding(self) -> Finding:
        if self.won == len(self._positions) - 1:
            return Finding.STILL_WINNABLE
        if self.lost == len(self._positions):
            return Finding.UNKNOWN
        if self.lost == 0:
            return Finding.LOST_FROM_START
        return Finding.LOSING_MOVE if self.lost == self.won + 1 else Finding.LOST_IN_RANGE

    def probe(
        self, index: int, seconds: float, *, best: bool = False, certificate: FilePath | None = None
    ) -> Result:
        elapsed, is_last = self.elapsed, index == len(self._positions) - 1
        try:
            result = solve_without(
                self._positions[index],
                (),
                time_limit=seconds,
                memory_limit=self._memory_limit,
                best=best,
                short=self._short and is_last,
                certificate=certificate,
                progress=self._report,
                state_limit=self._state_limit,
                on_verdict=self._on_verdict if is_last else None,
                jobs=self._jobs,
            )
        except CertificateNotWrittenError as error:
            result, self.write_error = error.result, error
        except FileError as error:  # the path has gone bad since it was checked
            self.write_error = error
            return self.probe(index, seconds, best=best)
        if certificate is not None and result.verdict is not Verdict.UNKNOWN:
            self.certified = None if self.write_error else index
            self._started = monotonic() - elapsed - result.seconds  # certifying has its own time
        self.states += result.states
        if result.verdict is Verdict.WINNABLE:
            self.won, self.win = index, result.moves
        elif result.verdict is Verdict.UNWINNABLE:
            self.lost = min(self.lost, index)
        return result

    def shorten_win(self, seconds: float) -> None:
        state = self._positions[self.won]
        seconds = max(seconds, _INSTANT)
        allowance = Allowance(seconds, self._memory_limit, self._report, self._state_limit)
        self.win = shortened(state, self.win, allowance)
        self.states += allowance.states

    def narrow(self, seconds: float) -> None:
        deadline = monotonic() + seconds
        for share in _SHARES[-1:] if self._state_limit else _SHARES:
            undecided: set[int] = set()
            while (left := deadline - monotonic()) > 0 and (index := self._next(undecided)) >= 0:
                is_only_one = self.lost - self.won == 2
                result = self.probe(index, left if is_only_one else min(left, share * seconds))
                if result.verdict is Verdict.UNKNOWN:
                    if is_only_one:
                        return
                    undecided.add(index)

    def _next(self, undecided: set[int]) -> int:
        """The middle of the untried positions next to `lost`, else next to `won`; or -1."""
        between = [index for index in undecided if self.won < index < self.lost]
        gaps = (
            (max(between, default=self.won), self.lost),
            (self.won, min(between, default=self.lost)),
        )
        return next(((low + high) // 2 for low, high in gaps if high - low > 1), -1)

    def _report(self, states: int, _seconds: float) -> None:
        if self._progress is not None:
            self._progress(self.states + states, self.elapsed)
