"""What to play now."""

import threading
from dataclasses import dataclass
from typing import Final

from cardproof.canfield.moves import Move
from cardproof.canfield.view import View
from cardproof.errors import InvalidInputError, quoted, warn_if_uncompiled
from cardproof.player.choosing import Budget, Chooser, budget_for
from cardproof.player.encoding import engine_moves, lay_out, require_supported
from cardproof.player.estimates import Outlook, expected_net, stage_of
from cardproof.player.kernel import planner as kernel
from cardproof.player.kernel.board import DEAL
from cardproof.player.kernel.network import Network
from cardproof.player.kernel.planner import Planner, payout
from cardproof.player.scopes import family_of
from cardproof.player.steadiness import steady_line
from cardproof.player.weights import shipped

MOST_EFFORT: Final = 10

_STOCKS_FOR_AN_ESTIMATE: Final = 128
_workspace: Final = threading.local()


@dataclass(frozen=True, slots=True, kw_only=True)
class Advice:
    moves: tuple[Move, ...]
    """To play now, up to the next unseen card. Empty if nothing more can be gained."""
    expected_net: float
    """The dollars that following the advice to the end should bring, less the price of the pack."""


def advise(view: View, effort: int = 1) -> Advice:
    """The fair player's advice. An `effort` of 2 to 10 thinks harder, for about that much longer.

    The same view and effort give the same advice on every machine.
    """
    require_supported(view)
    if type(effort) is not int or not 1 <= effort <= MOST_EFFORT:
        raise InvalidInputError(
            f"the effort is a whole number from 1 to {MOST_EFFORT}, not {quoted(effort)}"
        )
    warn_if_uncompiled(kernel, "the player's")
    network, calibration = shipped(family_of(view.rules))
    moves, outlook = think(view, network, budget_for(view.rules, effort))
    return Advice(moves=moves, expected_net=expected_net(outlook, network, calibration))


def think(view: View, network: Network, budget: Budget) -> tuple[tuple[Move, ...], Outlook]:
    planner = _planner(network, budget.capacity)
    board = planner.board
    lay_out(view, board)
    if board.unseen & board.talon and board.is_aligned():  # looking costs nothing
        value, steps = planner.value_over_stocks(0, _STOCKS_FOR_AN_ESTIMATE), [(DEAL, DEAL)]
    else:
        value, _, steps, end = steady_line(Chooser(planner, budget), board.position())
        board.set_position(end)
    return engine_moves(view, steps), Outlook(value, payout(board.founded), stage_of(view))


def _planner(network: Network, capacity: int) -> Planner:
    """Each thread keeps one, since clearing its memory takes longer than most advice."""
    planner: Planner | None = getattr(_workspace, "planner", None)
    if planner is None or planner.tree.capacity != capacity:
        planner = _workspace.planner = Planner(network, capacity)
    planner.use(network)
    return planner
