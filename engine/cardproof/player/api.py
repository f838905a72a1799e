"""What to play now."""

import threading
from dataclasses import dataclass
from typing import Final

from cardproof._pickles import reads_older_pickles
from cardproof.canfield.moves import Move
from cardproof.canfield.view import View, with_cards_kept_up
from cardproof.errors import InvalidInputError, quoted, warn_if_uncompiled
from cardproof.player.choosing import Budget, Chooser, budget_for, toll_for
from cardproof.player.encoding import (
    engine_moves,
    kernel_steps,
    lay_out,
    layout_at,
    require_supported,
)
from cardproof.player.estimates import Estimate, Outlook, estimate, nearest, stage_of
from cardproof.player.kernel import planner as kernel
from cardproof.player.kernel.board import DEAL, Board
from cardproof.player.kernel.network import Network
from cardproof.player.kernel.planner import Planner, payout
from cardproof.player.lines import Line
from cardproof.player.referee import Referee
from cardproof.player.scopes import family_of
from cardproof.player.steadiness import steady_line
from cardproof.player.weights import shipped

MOST_EFFORT: Final = 10

_STOCKS_FOR_AN_ESTIMATE: Final = 128
_workspace: Final = threading.local()


@reads_older_pickles
@dataclass(frozen=True, slots=True, kw_only=True)
class Advice:
    moves: tuple[Move, ...]
    """To play now, up to the next unseen card. Empty if nothing more can be gained."""
    expected_net: float
    """The dollars that following the advice to the end should bring, less the price of the pack."""
    win_chance: float = 0.0
    """From 0 to 1: how often following the advice to the end wins, from positions like this."""


def advise(view: View, effort: int = 1) -> Advice:
    """The fair player's advice. An `effort` of 2 to 10 thinks harder, for about that much longer.

    The same view and effort give the same advice on every machine. It never takes a card back.
    """
    require_supported(view)
    if type(effort) is not int or not 1 <= effort <= MOST_EFFORT:
        raise InvalidInputError(
            f"the effort is a whole number from 1 to {MOST_EFFORT}, not {quoted(effort)}"
        )
    warn_if_uncompiled(kernel, "the player's")
    view = with_cards_kept_up(view)
    network, calibrations = shipped(family_of(view.rules, view.sees))
    moves, outlook = think(view, network, budget_for(view.rules, effort))
    chance, net = estimate(outlook, network, nearest(calibrations, view))
    return Advice(moves=moves, expected_net=net, win_chance=chance)


def estimate_of_reveal(view: View, move: Move) -> Estimate:
    """What `advise` would expect of a move that turns up an unseen card, before that card shows."""
    view = with_cards_kept_up(view)
    network, calibrations = shipped(family_of(view.rules, view.sees))
    chooser = _chooser(view, network, budget_for(view.rules, 1))
    board = chooser.planner.board
    root, steps = board.position(), kernel_steps(view.sample(seed=0), [move])
    board.play(board.move_for(steps[0]) if steps else board.list_moves()[-1])
    line = chooser.appraised(Line(0, root, steps, board.position()))
    return estimate(_outlook(view, line, board), network, nearest(calibrations, view))


def think(view: View, network: Network, budget: Budget) -> tuple[tuple[Move, ...], Outlook]:
    chooser = _chooser(view, network, budget)
    planner, board = chooser.planner, chooser.planner.board
    if board.free_look() or _can_turn_every_card(view):
        stocks = _STOCKS_FOR_AN_ESTIMATE * board.needs_imagined_stock()
        value = planner.value_over_stocks(0, stocks) if stocks else planner.value(0)
        line = Line(value, board.position(), [(DEAL, DEAL)], board.position())
    else:
        line = _line(view, chooser)
    return engine_moves(view, line.steps), _outlook(view, line, board)


def _can_turn_every_card(view: View) -> bool:
    """Where piles build in suit the kernel deals past no safe card, so it may miss this look."""
    is_free = (view.rules.draw, view.rules.passes) == (1, None)
    return is_free and None in view.stock + view.waste


def _outlook(view: View, line: Line, board: Board) -> Outlook:
    board.set_position(line.end)
    return Outlook(line.value, payout(board.founded), line.points, stage_of(view), len(view.unseen))


def _chooser(view: View, network: Network, budget: Budget) -> Chooser:
    """Each thread keeps a planner, since clearing its memory takes longer than most advice."""
    planner: Planner | None = getattr(_workspace, "planner", None)
    if planner is None or planner.tree.capacity != budget.capacity:
        planner = _workspace.planner = Planner(network, budget.capacity)
    planner.use(network)
    planner.toll = toll_for(view.rules)
    lay_out(view, planner.board)
    return Chooser(planner, budget, Referee(view, planner.board, budget.worlds, budget.effort))


def _line(view: View, chooser: Chooser) -> Line:
    """The last one is kept, since a caller that asks after each deal would get it again."""
    board = chooser.planner.board
    board.set_position(start := board.position())
    question = (
        view.rules,
        view.sees,
        layout_at(view, board),
        chooser.planner.network,
        chooser.budget,
    )
    if getattr(_workspace, "answer", (None,))[0] != question:
        _workspace.answer = question, steady_line(chooser, start)
    line: Line = _workspace.answer[1]
    return line
