"""The kernel's searches as generators that pause after each slice of work, and own their memory."""

from collections.abc import Callable, Generator
from contextlib import ExitStack

from cardproof.canfield.rules import Rules
from cardproof.certificate.reductions import Reduction, unsupported_setting
from cardproof.solver.encoding import Encoding, Line
from cardproof.solver.kernel.depth_first import DepthFirst
from cardproof.solver.kernel.games import KernelGame, TwinGame
from cardproof.solver.kernel.hunt import MOST_NODES, Hunt
from cardproof.solver.kernel.lookahead import Lookahead
from cardproof.solver.kernel.packing import (
    HUNT_LAYERS,
    HUNT_PRIORITIES,
    NODE_WORDS,
    POSITION_WORDS,
    SLOT_WORDS,
)
from cardproof.solver.kernel.scoring import Scorer
from cardproof.solver.kernel.style import Style
from cardproof.solver.kernel.table import Table
from cardproof.solver.limits import Allowance, OutOfMemory

OnLine = Callable[[int, Line], None]
"""Told the foundation cards and the line, each time that a search does better."""
Take = Callable[..., memoryview]

HUNT_BYTES_PER_STATE = 256

_LOOKAHEAD_GAME = frozenset({Reduction.TWINS, Reduction.AT_HAND})
_SLICE = 512
_LAYERS_SPANNED = 100
_WORD_BYTES = 8
_COUNTER_BYTES = 4
_SLOT_BYTES = _WORD_BYTES * SLOT_WORDS
_FIRST_TABLE_BYTES = 1 << 16
_FIRST_STACK_BYTES = 1 << 15
_FAST_GROWTH = 4
_LEAST_GROWTH = 1.25
_FAST_BELOW_BYTES = 1 << 24
_MOST_SLOTS = 2**32 - 1
_SLOTS_PER_COPY = 1 << 16


def exhaust(
    game: KernelGame,
    encoding: Encoding,
    allowance: Allowance,
    on_line: OnLine | None = None,
    *,
    uses_reach: bool = True,
) -> Generator[None, None, Table | None]:
    """Search a whole game and return its positions, or None as soon as its goal is reached."""
    blocks = [allowance.take(_FIRST_TABLE_BYTES)]
    try:
        blocks.append(allowance.take(_FIRST_STACK_BYTES))
        table = Table(blocks[0].cast("Q"), game.draw, game.redeals, uses_reach)
        search = DepthFirst(game, encoding.start(game), table, rows(blocks[1], POSITION_WORDS))
        del table  # the search's own reference is the one that growth replaces
        best, pause = search.best, _SLICE
        while not search.is_finished:
            if search.table_is_full:
                blocks[0] = _grow_table(search, blocks[0], allowance)
            if search.stack_is_full:
                blocks[1] = _grow_stack(search, blocks[1], allowance)
            before = search.states
            search.run(pause - before)
            allowance.states += search.states - before
            if on_line is not None and search.best > best:
                best = search.best
                on_line(best, search.line())
            if search.best >= game.goal:
                return None
            if search.states == pause:
                pause += _SLICE
                yield
        return search.table
    finally:
        for block in blocks:
            allowance.give_back(block)


def rows(block: memoryview, words: int) -> memoryview:
    return block.cast("Q", (block.nbytes // (_WORD_BYTES * words), words))


def _grow_stack(search: DepthFirst, block: memoryview, allowance: Allowance) -> memoryview:
    larger = allowance.take(_FAST_GROWTH * block.nbytes, sparse=True)
    search.move_stack(rows(larger, POSITION_WORDS))
    allowance.give_back(block)
    return larger


def _grow_table(search: DepthFirst, block: memoryview, allowance: Allowance) -> memoryview:
    wanted = block.nbytes * (_FAST_GROWTH if block.nbytes < _FAST_BELOW_BYTES else 2)
    slots = min(wanted // _SLOT_BYTES, allowance.bytes_left // _SLOT_BYTES, _MOST_SLOTS)
    old = search.table
    if slots < _LEAST_GROWTH * old.slots:
        raise OutOfMemory
    larger = allowance.take(slots * _SLOT_BYTES)
    table = Table(larger.cast("Q"), search.game.draw, old.redeals, old.uses_reach)
    for start in range(0, old.slots, _SLOTS_PER_COPY):
        allowance.check_time()
        table.copy_from(old, start, min(start + _SLOTS_PER_COPY, old.slots))
    search.table = table
    allowance.give_back(block)
    return larger


def borrow(allowance: Allowance, blocks: ExitStack) -> Take:
    """`allowance.take`, for blocks that are given back when the stack closes."""

    def take(size: int, *, sparse: bool = False) -> memoryview:
        block = allowance.take(size, sparse=sparse)
        blocks.callback(allowance.give_back, block)
        return block

    return take


def supports_lookahead(rules: Rules) -> bool:
    return not unsupported_setting(rules, _LOOKAHEAD_GAME)


def lookahead_for(
    game: KernelGame, encoding: Encoding, take: Take, levels: tuple[int, ...], answers: int
) -> Lookahead | None:
    """Each level is the twin game with that many cards dealt, and remembers that many answers."""
    lookahead = None
    for dealt in levels:
        relaxed = encoding.game(
            TwinGame, dealt=dealt, stops_at_empty_reserve=game.redeals, digs=game.digger is not None
        )
        lookahead = Lookahead(relaxed, take(_WORD_BYTES * answers).cast("Q"), lookahead)
    return lookahead


def hunt(
    game: KernelGame,
    encoding: Encoding,
    allowance: Allowance,
    on_line: OnLine,
    *,
    style: Style,
    states: int,
    salt: int = 0,
) -> Generator[None, None, int]:
    """Look for better lines among about that many positions, and return how many it took."""
    with ExitStack() as blocks:
        take = borrow(allowance, blocks)
        lookahead = lookahead_for(game, encoding, take, style.lookahead, 2 * states)
        nodes = min(3 * states + 1024, MOST_NODES)
        queues = HUNT_PRIORITIES * (HUNT_LAYERS if style.is_beam else 1)
        search = Hunt(
            game,
            encoding.start(game),
            Scorer(game, encoding.talon, style.weights),
            lookahead,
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
                break
            while search.states >= pause:
                pause += _SLICE
                yield
        return search.states
