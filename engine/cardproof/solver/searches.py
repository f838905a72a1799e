"""The kernel's searches as generators that pause after each slice of work, and own their memory."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass

from cardproof.solver.encoding import Encoding, Line
from cardproof.solver.kernel.depth_first import DepthFirst
from cardproof.solver.kernel.games import Game
from cardproof.solver.kernel.hunt import MOST_NODES, QUEUES, Hunt
from cardproof.solver.kernel.scoring import Scorer
from cardproof.solver.kernel.table import Table
from cardproof.solver.limits import Allowance, OutOfMemory

OnLine = Callable[[int, Line], None]
"""Told the foundation cards and the line, each time that a search does better."""

_SLICE = 512
_SLOT_BYTES = 16
_FIRST_TABLE_BYTES = 1 << 16
_FIRST_STACK_BYTES = 1 << 15
_QUADRUPLE_BELOW_BYTES = 1 << 24
_MOST_SLOTS = 2**32 - 1
_SLOTS_PER_COPY = 1 << 16


def exhaust(
    game: Game,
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
        search = DepthFirst(game, encoding.start(game), table, blocks[1].cast("Q"))
        del table  # the search's own reference is the one that growth replaces
        best, pause = search.best, _SLICE
        while not search.is_finished:
            if search.table_is_full:
                blocks[0] = _grow_table(search, blocks[0], allowance)
            if search.stack_is_full:
                old, blocks[1] = blocks[1], allowance.take(4 * blocks[1].nbytes, sparse=True)
                search.move_stack(blocks[1].cast("Q"))
                allowance.give_back(old)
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


def _grow_table(search: DepthFirst, block: memoryview, allowance: Allowance) -> memoryview:
    wanted = block.nbytes * (4 if block.nbytes < _QUADRUPLE_BELOW_BYTES else 2)
    slots = min(wanted // _SLOT_BYTES, allowance.bytes_left // _SLOT_BYTES, _MOST_SLOTS)
    old = search.table
    if 4 * slots < 5 * old.slots:
        raise OutOfMemory
    larger = allowance.take(slots * _SLOT_BYTES)
    table = Table(larger.cast("Q"), search.game.draw, old.redeals, old.uses_reach)
    for start in range(0, old.slots, _SLOTS_PER_COPY):
        allowance.check_time()
        table.copy_from(old, start, min(start + _SLOTS_PER_COPY, old.slots))
    search.table = table
    allowance.give_back(block)
    return larger


@dataclass(frozen=True, slots=True)
class Style:
    """How a hunt ranks and merges positions."""

    weights: tuple[int, ...]
    is_beam: bool = False
    merging: int = 0
    novelty: int = 0
    repeat: int = 0
    noise: int = 4


def hunt(
    game: Game,
    encoding: Encoding,
    allowance: Allowance,
    on_line: OnLine,
    *,
    style: Style,
    states: int,
    salt: int = 0,
) -> Iterator[None]:
    """Look for better lines among about that many positions."""
    nodes = min(4 * states + 1024, MOST_NODES)
    blocks: list[memoryview] = []
    try:
        for size in 40 * nodes, 16 * (8 * states + 1024), 8 * states + 1024:
            blocks.append(allowance.take(size))
        blocks.append(allowance.take(4 * QUEUES, sparse=True))
        search = Hunt(
            game,
            encoding.start(game),
            Scorer(game, encoding.talon, style.weights),
            nodes=blocks[0].cast("Q"),
            seen=blocks[1].cast("Q"),
            visits=blocks[2].cast("I"),
            queues=blocks[3].cast("I"),
            width=states // 100 if style.is_beam else 0,
            merging=style.merging,
            novelty=style.novelty,
            repeat=style.repeat,
            noise=style.noise,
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
            if search.states == pause:
                pause += _SLICE
                yield
    finally:
        for block in blocks:
            allowance.give_back(block)
