"""One game played in two engines, and the shortest way to repeat a disagreement."""

import textwrap
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import accumulate
from typing import Final, NamedTuple

from cardproof.canfield import Move, State
from cardproof.errors import IllegalMoveError, InvalidInputError, quoted
from cardproof.testing.adapter import Adapter, MakeAdapter, difference
from cardproof.testing.shrinking import simpler

_MOST_MOVES_TO_SHRINK: Final = 12  # each try replays every beginning of the moves


class ConformanceError(AssertionError):
    """Set up at `start`, and after `moves`, the other engine disagrees with ours."""

    def __init__(self, message: str, start: State, moves: tuple[Move, ...]) -> None:
        super().__init__(message, start, moves)  # keeps the error picklable
        self.start, self.moves = start, moves

    def __str__(self) -> str:
        return str(self.args[0])


def assert_conforms(adapter: MakeAdapter, start: State, moves: Iterable[Move | str] = ()) -> None:
    """Play `moves` from `start` in both engines, and raise `ConformanceError` where they differ."""
    __tracebackhide__ = True
    require_callable(adapter)
    if not isinstance(start, State):
        raise InvalidInputError(f"{quoted(start)} is not a State")
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise InvalidInputError(f"{quoted(moves)} is not a list of moves")
    game = SideBySide(adapter, start, shrinks=False)
    for move in moves:
        game.play(Move.parse(move))


def require_callable(adapter: object) -> None:
    if not callable(adapter):
        raise InvalidInputError(
            f"give the adapter's class, or a function from a State to one, not {quoted(adapter)}"
        )


class _Fault(NamedTuple):
    start: State
    moves: tuple[Move, ...]
    words: str
    cause: Exception | None = None


class SideBySide:
    """The engines are compared at the start and after each move."""

    def __init__(self, make: MakeAdapter, start: State, *, shrinks: bool = True) -> None:
        __tracebackhide__ = True
        self._make, self._shrinks = make, shrinks
        self._start = self.state = start
        self._moves: list[Move] = []
        self._theirs = self._or_raise(_attempt(make, start, []))

    def play(self, move: Move) -> None:
        __tracebackhide__ = True
        outcome = _attempt(lambda _: self._theirs, self.state, [move])
        self._moves.append(move)
        self.state = self.state.apply(move)
        if isinstance(outcome, _Fault):
            self._or_raise(outcome._replace(start=self._start, moves=tuple(self._moves)))

    def try_each_move(self) -> None:
        """Each in a game of its own, so that a rare move is tested wherever it is legal."""
        __tracebackhide__ = True
        for move in self.state.legal_moves():
            self._or_raise(_attempt(self._make, self.state, [move]))

    def _or_raise(self, outcome: Adapter | _Fault) -> Adapter:
        __tracebackhide__ = True
        if not isinstance(outcome, _Fault):
            return outcome
        fault = _shrunk(self._make, outcome) if self._shrinks else outcome
        raise ConformanceError(
            _report(self._make, fault), fault.start, fault.moves
        ) from fault.cause


def _attempt(make: MakeAdapter, start: State, moves: Sequence[Move]) -> Adapter | _Fault:
    """The other engine after these moves, if it agrees with ours there."""
    end = reduce(State.apply, moves, start)
    try:
        theirs = make(start)
        for move in moves:
            theirs.play(move)
        words = difference(theirs, end)
    except Exception as error:
        words = f"your adapter failed with {type(error).__name__}: {error}"
        return _Fault(start, tuple(moves), words, error)
    return theirs if words is None else _Fault(start, tuple(moves), words)


def _shrunk(make: MakeAdapter, fault: _Fault) -> _Fault:
    """Most faults show in a game set up just before them. One of history needs more moves."""
    kind = type(fault.cause)

    def again(start: State, moves: Sequence[Move]) -> _Fault | None:
        outcome = _attempt(make, start, moves)
        return outcome if isinstance(outcome, _Fault) and type(outcome.cause) is kind else None

    def first_fault(start: State) -> _Fault | None:
        beginnings = (fault.moves[:count] for count in range(len(fault.moves) + 1))
        try:
            return next(filter(None, (again(start, moves) for moves in beginnings)), None)
        except IllegalMoveError:
            return None

    starts = list(accumulate(fault.moves, State.apply, initial=fault.start))
    endings = (again(starts[index], fault.moves[index:]) for index in reversed(range(len(starts))))
    fault = next(filter(None, endings), fault)
    while len(fault.moves) <= _MOST_MOVES_TO_SHRINK and (
        smaller := next(filter(None, map(first_fault, simpler(fault.start))), None)
    ):
        fault = smaller
    return fault


def _report(make: MakeAdapter, fault: _Fault) -> str:
    name, moves = getattr(make, "__name__", ""), list(map(str, fault.moves))
    arguments = [name if name.isidentifier() else "adapter", repr(fault.start)]
    if moves:
        arguments.append(str(moves))
    return "\n".join(
        [
            f"After {', '.join(moves)}, {fault.words}." if moves else f"Here, {fault.words}.",
            "",
            textwrap.indent(str(fault.start), "    "),
            "",
            "To repeat it:",
            f"    testing.assert_conforms({', '.join(arguments)})",
        ]
    )
