"""Makes lines shorter: fewest card moves, then fewest deals."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Final

from cardproof.canfield.moves import Move
from cardproof.canfield.state import after_moves
from cardproof.solver.limits import Allowance, LimitReached, Loan, OutOfMemory
from cardproof.solver.search.game import Line
from cardproof.solver.search.runs import in_slices
from cardproof.solver.suits import games
from cardproof.solver.suits.encoding import Encoding, Step, steps_along
from cardproof.solver.suits.games import ExactGame
from cardproof.solver.suits.hunt import Hunt
from cardproof.solver.suits.packing import BUILT, DETAILS, FOUNDATION, HIGH, PACK, founded_count
from cardproof.solver.suits.style import Style, short_styles_for

# The uncompiled kernel is far slower, so it gets a share of the effort.
_NODES: Final = 4000 if games.__file__.endswith(".py") else 200_000
_MOST_HUNTS: Final = 6


def without_detours(encoding: Encoding, steps: Sequence[Step]) -> list[Step]:
    """From each position, take the one move that gets furthest along the line."""
    exact = encoding.game(ExactGame)
    deals_to = exact.new_table(memoryview(bytearray(8)).cast("Q")).deals_to
    line = exact.follow(steps)
    places = {tuple(position[:DETAILS]): place for place, position in enumerate(line)}
    direct, place = line[:1], 0
    while place < len(steps):
        known = {
            places[cards]: result
            for result in exact.moves_from(direct[-1])
            if (cards := tuple(result[:DETAILS])) in places
            and deals_to(result[DETAILS], line[places[cards]][DETAILS])
        }
        direct.append(known[place := max(known)])
    return steps_along(direct)


class Shortener:
    def __init__(self, encoding: Encoding, moves: Sequence[Move], allowance: Allowance):
        self._encoding, self._allowance, self._game = encoding, allowance, encoding.game(ExactGame)
        self._steps = encoding.steps(moves)
        self._goal = after_moves(encoding.state, moves).foundation_cards

    def run(self) -> tuple[tuple[Move, ...], bool]:
        """A line that puts as many cards up, and whether none is shorter."""
        rules, wins = self._encoding.state.rules, self._goal == PACK
        digs = wins and rules.build == "any"
        hunted = self._encoding.game(ExactGame, plays_safe=wins, digs=digs)
        hunted.goal = self._goal
        with suppress(LimitReached, OutOfMemory):
            self._tighten()
            for style in short_styles_for(rules):
                for _ in range(_MOST_HUNTS):
                    if not (self._spare_moves() and self._finds_shorter(hunted, style)):
                        break
                    self._tighten()
        moves = self._encoding.moves(self._steps)
        # A win deals the whole stock at least once.
        least_deals = -(-len(self._encoding.state.stock) // rules.draw) if wins else 0
        return moves, not self._spare_moves() and len(moves) - len(self._steps) == least_deals

    def _finds_shorter(self, game: ExactGame, style: Style) -> bool:
        length = len(self._steps)
        with Loan(self._allowance) as loan:
            hunt = Hunt(game, style, loan, nodes=_NODES, most_moves=length - 1)
            for _ in in_slices(hunt, self._allowance, self._found):
                self._allowance.enforce_limits()
        return len(self._steps) < length

    def _spare_moves(self) -> list[int]:
        return [at for at, (_, target) in enumerate(self._steps) if target != FOUNDATION]

    def _found(self, cards: int, line: Callable[[], Line]) -> None:
        if cards >= self._goal:
            self._steps = steps_along(line())

    def _tighten(self) -> None:
        """Drop a move, or make its card's next move in its place, until that is never legal."""
        length = len(self._steps) + 1
        while len(self._steps) < length:
            length = len(self._steps)
            self._steps = without_detours(self._encoding, self._steps)
            for at in reversed(self._spare_moves()):
                self._allowance.enforce_limits()
                before, (card, _), after = self._steps[:at], self._steps[at], self._steps[at + 1 :]
                ways = [before + after]
                later = next((n for n, step in enumerate(after) if step[0] == card), None)
                if later is not None:
                    others = after[:later] + after[later + 1 :]
                    ways += [[*before, after[later], *others], before + others]
                self._steps = next(filter(self._reaches_goal, ways), self._steps)

    def _reaches_goal(self, steps: Sequence[Step]) -> bool:
        *earlier, end = self._game.follow(steps)
        return len(earlier) == len(steps) and founded_count(end[BUILT], end[HIGH]) >= self._goal
