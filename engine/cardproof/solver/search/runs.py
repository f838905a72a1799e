"""The searches as generators that pause after each slice of work, and own their memory."""

import math
from collections.abc import Callable, Generator
from typing import Final, Protocol

from cardproof.solver.limits import Allowance, OutOfMemory, rows
from cardproof.solver.search.depth_first import DepthFirst
from cardproof.solver.search.game import Game, Line
from cardproof.solver.search.levels import Levels
from cardproof.solver.search.lookahead import Lookahead
from cardproof.solver.search.packing import WORDS
from cardproof.solver.search.tables import grown, new_table

Work = Generator[None, None, None]
GetLine = Callable[[], Line]
OnLine = Callable[[int, GetLine], None]
"""Told the foundation cards each time that a search does better, and how to get the line now."""

SLICE: Final = 512
"""Positions. A search that runs over pauses more than once, so that turns stay fair."""

_FIRST_STACK_BYTES: Final = 1 << 15
_STACK_GROWTH: Final = 4
_SHORT_SEARCH: Final = 2 * SLICE
_SLICES_PER_QUESTION: Final = 4


class Search(Protocol):
    states: int
    best: int

    @property
    def game(self) -> Game: ...
    @property
    def is_finished(self) -> bool: ...
    def run(self, states: int) -> None: ...
    def line(self) -> Line: ...


def in_slices(
    search: Search,
    allowance: Allowance,
    on_line: OnLine | None,
    make_room: Callable[[], None] = lambda: None,
) -> Work:
    """Run a search until it is finished or reaches its game's goal."""
    best, pause = search.best, SLICE
    while True:
        make_room()
        before = search.states
        search.run(pause - before)
        allowance.states += search.states - before
        if on_line is not None and search.best > best:
            on_line(best := search.best, search.line)
        if search.is_finished or search.best >= search.game.goal:
            return
        while search.states >= pause:
            pause += SLICE
            yield


def exhaust(
    game: Game,
    allowance: Allowance,
    on_line: OnLine | None = None,
    levels: Levels | None = None,
    *,
    budget: float = math.inf,
) -> Generator[None, None, DepthFirst | None]:
    """Search a whole game and return the finished search; None at the goal or the budget."""
    table, stack = new_table(game.new_table, allowance), memoryview(b"")

    def make_room() -> None:
        nonlocal table, stack
        if table.is_full:
            search.table = table = grown(table, game.new_table, allowance)
        if search.stack_is_full:
            old, stack = stack, allowance.take(_STACK_GROWTH * stack.nbytes, sparse=True)
            search.move_stack(rows(stack, WORDS))
            allowance.give_back(old)
        if levels is not None and search.states >= SLICE * levels.foresight.after_slices:
            search.lookahead = search.lookahead or levels.finest(game.fineness)
            levels.make_room()

    try:
        stack = allowance.take(_FIRST_STACK_BYTES)
        search = DepthFirst(game, table, rows(stack, WORDS))
        for _ in in_slices(search, allowance, on_line, make_room):
            if table.used >= budget:
                break
            yield
        return search if search.is_finished else None
    finally:
        allowance.give_back(table)
        allowance.give_back(stack)


def with_fewer_positions(search: DepthFirst) -> DepthFirst:
    """A finished search, or one of the same game that has looked ahead from its start.

    Most positions of a short search were met before it looked ahead, and each costs a checker more
    than it costs to search again.
    """
    if search.lookahead is None or search.table.used > _SHORT_SEARCH:
        return search
    game, memory = search.game, Allowance(math.inf, 1, None)
    stack = rows(memory.take(_FIRST_STACK_BYTES), WORDS)
    again = DepthFirst(game, new_table(game.new_table, memory), stack)
    again.lookahead = search.lookahead
    while not (again.is_finished or again.table.is_full or again.stack_is_full):
        if again.states >= _SHORT_SEARCH or again.best >= game.goal:
            break
        again.run(_SHORT_SEARCH - again.states)
    return again if again.is_finished else search


def is_lost_ahead(
    level: Lookahead, levels: Levels, allowance: Allowance
) -> Generator[None, None, bool]:
    """Whether the start is lost in one of the levels. Each question goes on from the last."""
    while True:
        levels.make_room()
        if level.table.is_full:
            raise OutOfMemory
        reaches = level.reaches_goal(level.game.start, _SLICES_PER_QUESTION * SLICE)
        allowance.states += level.spent
        if reaches is not None:
            return not reaches
        for _ in range(_SLICES_PER_QUESTION):
            yield
