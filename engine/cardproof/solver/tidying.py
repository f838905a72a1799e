"""Shortens a win by keeping its start and hunting for a tidier end."""

from contextlib import suppress
from functools import reduce

from cardproof.canfield.moves import Move
from cardproof.canfield.state import State
from cardproof.canfield.transition import PACK_SIZE
from cardproof.solver.encoding import Encoding, Line
from cardproof.solver.kernel.games import LayoutGame
from cardproof.solver.kernel.style import Style
from cardproof.solver.limits import Allowance, OutOfMemory, OutOfTime
from cardproof.solver.plans import ENDING_STYLE, UNWRAPPED_STYLE
from cardproof.solver.searches import hunt

_SHORT_ENOUGH = 105  # card moves; a deal needs at least 51, and a typical win has 80
_CARD_MOVES_BETWEEN_TRIES = 12
_TRIES = ((UNWRAPPED_STYLE, 10_000), *[(ENDING_STYLE, 2000)] * 8)


def tidied(state: State, win: tuple[Move, ...], allowance: Allowance) -> tuple[Move, ...]:
    kept = 0
    with suppress(OutOfTime, OutOfMemory):
        for style, states in _TRIES:
            excess = len(_card_moves(win)) // _SHORT_ENOUGH
            if not excess:
                break
            ending = _hunted_win(state, allowance, style, excess * states)
            if ending and len(_card_moves(ending)) < len(_card_moves(win[kept:])):
                win = win[:kept] + ending
            stride = _card_moves(win[kept:])[: _CARD_MOVES_BETWEEN_TRIES + 1][-1]
            state = reduce(State.apply, win[kept : kept + stride], state)
            kept += stride
    return win


def _card_moves(moves: tuple[Move, ...]) -> list[int]:
    """The indexes of the moves that are not deals."""
    return [index for index, move in enumerate(moves) if move.card is not None]


def _hunted_win(state: State, allowance: Allowance, style: Style, states: int) -> tuple[Move, ...]:
    encoding = Encoding(state)
    lines: dict[int, Line] = {}
    game = encoding.game(LayoutGame, digs=True)
    for _ in hunt(game, encoding, allowance, lines.__setitem__, style=style, states=states):
        allowance.check_time()
    return encoding.moves(lines[PACK_SIZE]) if PACK_SIZE in lines else ()
