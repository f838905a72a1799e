"""One short search, for a player who asks about hundreds of positions. It gives no verdict."""

import math
from collections.abc import Callable
from contextlib import closing
from itertools import takewhile
from typing import Final, NamedTuple

from cardproof.canfield.moves import Move
from cardproof.canfield.rules import Rules
from cardproof.canfield.state import State
from cardproof.canfield.transition import PACK_SIZE
from cardproof.certificate.reductions import twins_are_exact
from cardproof.solver.limits import Allowance
from cardproof.solver.methods import METHODS
from cardproof.solver.pairs.clearing import ClearingGame
from cardproof.solver.pairs.encoding import Encoding
from cardproof.solver.pairs.games import LayoutGame, TwinGame
from cardproof.solver.pairs.plans import plan_for
from cardproof.solver.pairs.relaxations import Relaxations, Rung
from cardproof.solver.search.game import Line
from cardproof.solver.search.runs import GetLine, Work, exhaust

_MEGABYTES: Final = 64
_METHODS: Final = frozenset(METHODS)


class Trial(NamedTuple):
    succeeds: bool | None
    """None if the limit came first."""
    moves: Callable[[], tuple[Move, ...]] = tuple
    """The line that succeeded. Writing it takes longer than most trials."""


def has_long_endings(rules: Rules) -> bool:
    """Whether piles can wrap round past a base card, and be taken apart again card by card."""
    return rules.build_on_base and rules.groups != "pile"


def trial(state: State, state_limit: int) -> Trial:
    """Whether a position of the pairs games can be won. A failure is a real loss.

    Where endings are long, it is enough to empty the reserve and make two spaces. A win nearly
    always follows, but may be hundreds of moves away.
    """
    rules, encoding = state.rules, Encoding(state)
    stops = has_long_endings(rules)
    allowance = Allowance(math.inf, _MEGABYTES, None)
    games = Relaxations(encoding, allowance, _METHODS)
    rung = Rung(ClearingGame if stops else TwinGame if twins_are_exact(rules) else LayoutGame)
    found = Trial(None)

    def note(cards: int, line: GetLine) -> None:
        nonlocal found
        if cards == PACK_SIZE:
            found = Trial(True, lambda: _moves(encoding, line(), stops))

    def search() -> Work:
        nonlocal found
        levels = games.levels(plan_for(rules).levels)
        if (yield from exhaust(games.game(rung), allowance, note, levels)):
            found = Trial(False)

    with closing(search()) as slices:
        list(takewhile(lambda _: allowance.states < state_limit, slices))
    return found


def _moves(encoding: Encoding, line: Line, stops: bool) -> tuple[Move, ...]:
    # Tidying keeps only what puts cards up, and a line that stops early may put none up.
    return encoding.moves(line, shortened=not stops)
