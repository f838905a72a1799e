"""One kernel game searched on its own, and a plain search of the engine to compare it with."""

from contextlib import closing, suppress
from unittest.mock import patch

from cardproof.solver.api import solve_without
from cardproof.solver.limits import Allowance
from cardproof.solver.pairs.encoding import Encoding
from cardproof.solver.pairs.games import LayoutGame
from cardproof.solver.search.runs import exhaust

_MEGABYTES = 256
_SWITCHES = {
    "uses_reach": ("reach", True),
    "plays_safe": ("safe-moves", True),
    "widens_safe": ("wider-safe-moves", False),
    "stops_at_empty_reserve": ("empty-reserve", False),
    "digs": ("digging", False),
    "finds_knots": ("knots", False),
}


class TooLarge(Exception):
    """A search passed its budget. Budgets count positions, so this does not depend on the clock."""


def pairs_game(encoding, kind, **options):
    """A game of `encoding`, with each reduction switched by a keyword."""
    wanted = {name for switch, (name, default) in _SWITCHES.items() if options.pop(switch, default)}
    return encoding.game(kind, frozenset(wanted), **options)


def refutes(state, kind, *, budget=20_000, on_line=None, **options):
    """Whether a whole game holds no position that reaches its goal."""
    encoding, allowance = Encoding(state), Allowance(float("inf"), _MEGABYTES, None)
    game = pairs_game(encoding, kind, **options)
    with closing(exhaust(game, allowance, on_line)) as search:
        while allowance.states < budget:
            try:
                next(search)
            except StopIteration as end:
                return end.value is not None
    raise TooLarge


def solve_within(state, budget, *, without=(), **options):
    """`solve`, with a budget of positions in place of the clock."""

    def check_budget(allowance):
        if allowance.states > budget:
            raise TooLarge

    with patch.object(Allowance, "enforce_limits", check_budget):
        return solve_without(state, without, **options)


def replayed(state, moves):
    for move in moves:
        state = state.apply(move)
    return state


def best_line(state, budget=20_000):
    """The best moves that the exact game finds, and the foundation cards that the engine counts."""
    lines = [()]
    with suppress(TooLarge):
        refutes(
            state,
            LayoutGame,
            budget=budget,
            on_line=lambda cards, line: lines.append(line()),
            uses_reach=False,
        )
    moves = Encoding(state).moves(lines[-1], shortened=False)
    return moves, replayed(state, moves).foundation_cards


def most_cards_by_plain_search(start, budget):
    """Try every legal move of the engine, deals included, and prune nothing."""
    best, seen, waiting = 0, {start}, [start]
    while waiting:
        state = waiting.pop()
        best = max(best, state.foundation_cards)
        if state.is_won:
            break
        if len(seen) > budget:
            raise TooLarge
        for after in map(state.apply, reversed(state.legal_moves())):
            if after not in seen:
                seen.add(after)
                waiting.append(after)
    return best
