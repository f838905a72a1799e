"""The kernel's searches as generators that pause after each slice of work, and own their memory."""

from collections.abc import Callable, Generator
from contextlib import ExitStack
from typing import Final

from cardproof.solver.family.depth_first import FamilyDepthFirst
from cardproof.solver.family.digging import FamilyDigger
from cardproof.solver.family.encoding import FamilyEncoding, Step
from cardproof.solver.family.game import FamilyGame
from cardproof.solver.family.hunt import FamilyHunt
from cardproof.solver.family.lookahead import FamilyLookahead
from cardproof.solver.family.packing import (
    COUNTED_STACK,
    HUNT_LAYERS,
    HUNT_PRIORITIES,
    HUNT_WORDS,
    MOST_RESULTS,
    PACK,
    WORDS,
)
from cardproof.solver.family.style import Style
from cardproof.solver.family.table import FamilyTable
from cardproof.solver.limits import Allowance, OutOfMemory
from cardproof.solver.searches import borrow, rows

OnLine = Callable[[int, Callable[[], list[Step]]], None]
"""Told a search's best foundation cards, and how to get the line to them."""

SLOT_BYTES: Final = 8 * WORDS
HUNT_BYTES_PER_NODE: Final = 8 * HUNT_WORDS + 3 * SLOT_BYTES // 2 + 1
QUESTION: Final = 20_000
"""The positions after which a question to the counted game is given up."""

_SLICE: Final = 512
_FIRST_SLOTS: Final = 1 << 11
_MOST_SLOTS: Final = 2**32 - 1
_FAST_GROWTH_BELOW: Final = 1 << 19
_LEAST_GROWTH: Final = 1.25
_SLOTS_PER_COPY: Final = 1 << 16
_REACHED_BYTES: Final = 1 << 21
_LAYOUT_COUNTERS: Final = 1 << 21


def new_table(game: FamilyGame, allowance: Allowance, slots: int = _FIRST_SLOTS) -> FamilyTable:
    return FamilyTable(allowance.take(SLOT_BYTES * slots).cast("Q"), game.draw, game.passes)


def release(table: FamilyTable, allowance: Allowance) -> None:
    allowance.bytes_left += SLOT_BYTES * table.slots


def with_room(table: FamilyTable, room: int, game: FamilyGame, allowance: Allowance) -> FamilyTable:
    """The table, or a larger copy if it cannot take that many more positions."""
    if table.room() >= room:
        return table
    least = max(2 * room + 4 * table.used // 3, int(_LEAST_GROWTH * table.slots))
    wanted = max(least, table.slots * (4 if table.slots < _FAST_GROWTH_BELOW else 2))
    if (slots := min(wanted, allowance.bytes_left // SLOT_BYTES, _MOST_SLOTS)) < least:
        raise OutOfMemory
    larger = new_table(game, allowance, slots)
    for start in range(0, table.slots, _SLOTS_PER_COPY):
        allowance.check_time()
        larger.copy_from(table, start, min(start + _SLOTS_PER_COPY, table.slots))
    release(table, allowance)
    return larger


def new_lookahead(encoding: FamilyEncoding, allowance: Allowance, *, digs: bool) -> FamilyLookahead:
    game = encoding.game(is_counted=True)
    return FamilyLookahead(
        game,
        FamilyDigger(game) if digs else None,
        new_table(game, allowance),
        allowance.take(_REACHED_BYTES, sparse=True).cast("Q"),
        rows(allowance.take(SLOT_BYTES * COUNTED_STACK, sparse=True), WORDS),
    )


def count_out(
    lookahead: FamilyLookahead, encoding: FamilyEncoding, allowance: Allowance
) -> Generator[None, None, bool]:
    """Whether the start is lost in the counted game. Each slice goes on where the last stopped."""
    while True:
        lookahead.lost = with_room(lookahead.lost, _SLICE, lookahead.game, allowance)
        before = lookahead.states
        reaches = lookahead.reaches_goal(encoding.start, 4 * _SLICE)
        allowance.states += lookahead.states - before
        if reaches is not None:
            return not reaches
        yield


def descend(
    game: FamilyGame,
    encoding: FamilyEncoding,
    allowance: Allowance,
    on_line: OnLine,
    lookahead: FamilyLookahead | None,
    *,
    most_layouts: int = 0,
    most_positions: int = _MOST_SLOTS,
) -> Generator[None, None, FamilyTable | None]:
    """Search depth first. If that comes to an end without a win, return the positions.

    They are closed under moves only if there is no `most_layouts`. The caller releases them.
    """
    with ExitStack() as blocks:
        take = borrow(allowance, blocks)
        stack = take(SLOT_BYTES * _FIRST_SLOTS)
        layouts = take(_LAYOUT_COUNTERS, sparse=True) if most_layouts else None
        table = new_table(game, allowance)
        search, is_kept = FamilyDepthFirst(game, encoding.start, table, rows(stack, WORDS)), False
        del table  # the search's own reference is the one that growth replaces
        if lookahead is not None:
            search.look_ahead(lookahead, QUESTION)
        if layouts is not None:
            search.limit_layouts(most_layouts, layouts)
        try:
            while search.depth and search.best < PACK and search.table.used < most_positions:
                search.table = with_room(search.table, MOST_RESULTS, game, allowance)
                if search.stack_is_full:
                    stack = take(4 * stack.nbytes, sparse=True)
                    search.move_stack(rows(stack, WORDS))
                if lookahead is not None:
                    _make_room_if_possible(lookahead, allowance)
                before, best = search.states, search.best
                search.run(_SLICE)
                allowance.states += search.states - before
                if search.best > best:
                    on_line(search.best, search.line)
                yield
            is_kept = not search.depth
            return search.table if is_kept else None
        finally:
            if not is_kept:
                release(search.table, allowance)


def _make_room_if_possible(lookahead: FamilyLookahead, allowance: Allowance) -> None:
    """A full table still answers the questions that it has answered before."""
    try:
        lookahead.lost = with_room(lookahead.lost, QUESTION, lookahead.game, allowance)
    except OutOfMemory:
        return


def hunt(
    game: FamilyGame,
    encoding: FamilyEncoding,
    allowance: Allowance,
    on_line: OnLine,
    style: Style,
    *,
    nodes: int,
    digs: bool,
    short_line: tuple[int, int] | None = None,
) -> Generator[None, None, bool]:
    """Look for better lines among that many positions, and return whether they ran out.

    `short_line` has the foundation cards to reach, and the most card moves to do it in.
    """
    nodes += 2 * MOST_RESULTS
    with ExitStack() as blocks:
        take = borrow(allowance, blocks)
        layers = HUNT_LAYERS if short_line else PACK + 1
        search = FamilyHunt(
            game,
            encoding.start,
            style,
            FamilyDigger(game) if digs else None,
            seen=FamilyTable(take(SLOT_BYTES * (3 * nodes // 2)).cast("Q"), game.draw, game.passes),
            nodes=rows(take(8 * HUNT_WORDS * nodes), HUNT_WORDS),
            visits=take(4 * (nodes // 2)).cast("I"),
            queues=take(4 * HUNT_PRIORITIES * layers, sparse=True).cast("I"),
        )
        if short_line:
            search.seek_short_line(*short_line)
        while search.pending and search.best < search.goal and not search.is_full:
            before = search.states
            search.run(_SLICE)
            allowance.states += search.states - before
            on_line(search.best, search.line)
            yield
        return not search.pending
