"""The kernel's searches as generators that pause after each slice of work, and own their memory."""

from collections.abc import Callable, Generator
from contextlib import ExitStack

from cardproof.solver.encoding import Encoding, Line
from cardproof.solver.kernel.depth_first import DepthFirst
from cardproof.solver.kernel.games import KernelGame
from cardproof.solver.kernel.hunt import MOST_NODES, Hunt
from cardproof.solver.kernel.packing import HUNT_LAYERS, HUNT_PRIORITIES, NODE_WORDS, POSITION_WORDS
from cardproof.solver.kernel.scoring import Scorer
from cardproof.solver.kernel.style import Style
from cardproof.solver.levels import Levels
from cardproof.solver.limits import Allowance
from cardproof.solver.tables import grown, new_table

OnLine = Callable[[int, Line], None]
"""Told the foundation cards and the line, each time that a search does better."""
Take = Callable[..., memoryview]

HUNT_BYTES_PER_STATE = 256

_SLICE = 512
_LAYERS_SPANNED = 100
_WORD_BYTES = 8
_COUNTER_BYTES = 4
_FIRST_STACK_BYTES = 1 << 15
_STACK_GROWTH = 4


def exhaust(
    game: KernelGame,
    encoding: Encoding,
    allowance: Allowance,
    on_line: OnLine | None = None,
    *,
    uses_reach: bool = True,
    levels: Levels | None = None,
) -> Generator[None, None, DepthFirst | None]:
    """Search a whole game and return the finished search, or None as soon as its goal is reached.

    From its second slice on it looks ahead, which would only slow an easy deal.
    """
    table, stack = new_table(game, allowance, uses_reach=uses_reach), memoryview(b"")
    try:
        stack = allowance.take(_FIRST_STACK_BYTES)
        search = DepthFirst(game, encoding.start(game), table, rows(stack, POSITION_WORDS))
        best, pause = search.best, _SLICE
        while not search.is_finished:
            if table.is_full():
                search.table = table = grown(table, game, allowance)
            if search.stack_is_full:
                stack = _grown_stack(search, stack, allowance)
            before = search.states
            search.run(pause - before)
            allowance.states += search.states - before
            if on_line is not None and search.best > best:
                best = search.best
                on_line(best, search.line())
            if search.best >= game.goal:
                return None
            while search.states >= pause and not search.is_finished:
                pause += _SLICE
                yield
            if levels is not None and pause > _SLICE:
                search.lookahead = search.lookahead or levels.finest(game.dealt.bit_count())
                levels.make_room()
        return search
    finally:
        allowance.give_back(table)
        allowance.give_back(stack)


def rows(block: memoryview, words: int) -> memoryview:
    return block.cast("Q", (block.nbytes // (_WORD_BYTES * words), words))


def _grown_stack(search: DepthFirst, block: memoryview, allowance: Allowance) -> memoryview:
    larger = allowance.take(_STACK_GROWTH * block.nbytes, sparse=True)
    search.move_stack(rows(larger, POSITION_WORDS))
    allowance.give_back(block)
    return larger


def borrow(allowance: Allowance, blocks: ExitStack) -> Take:
    """`allowance.take`, for blocks that are given back when the stack closes."""

    def take(size: int, *, sparse: bool = False) -> memoryview:
        block = allowance.take(size, sparse=sparse)
        blocks.callback(allowance.give_back, block)
        return block

    return take


def hunt(
    game: KernelGame,
    encoding: Encoding,
    allowance: Allowance,
    on_line: OnLine,
    *,
    style: Style,
    states: int,
    levels: Levels,
    salt: int = 0,
) -> Generator[None, None, int | None]:
    """Look for better lines among about that many positions.

    Returns how many it took, or None if it reached the goal.
    """
    with ExitStack() as blocks:
        take = borrow(allowance, blocks)
        nodes = min(3 * states + 1024, MOST_NODES)
        queues = HUNT_PRIORITIES * (HUNT_LAYERS if style.is_beam else 1)
        search = Hunt(
            game,
            encoding.start(game),
            Scorer(game, encoding.talon, style.weights),
            None if style.lookahead is None else levels.finest(style.lookahead),
            style,
            nodes=rows(take(_WORD_BYTES * NODE_WORDS * nodes), NODE_WORDS),
            seen=take(_WORD_BYTES * (12 * states + 2048)).cast("Q"),
            visits=take(2 * _COUNTER_BYTES * states).cast("I"),
            queues=take(_COUNTER_BYTES * queues, sparse=True).cast("I"),
            width=states // _LAYERS_SPANNED if style.is_beam else 0,
            salt=salt,
        )
        best, pause = search.best, _SLICE
        while not search.is_finished and (style.is_beam or search.states < states):
            before = search.states
            search.run(pause - before)
            allowance.states += search.states - before
            if search.best > best:
                best = search.best
                on_line(best, search.line())
            if best >= game.goal:
                return None
            levels.make_room()
            while search.states >= pause:
                pause += _SLICE
                yield
        return search.states
