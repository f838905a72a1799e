"""Makes lines shorter: fewest card moves, then fewest deals."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Final

from cardproof.canfield.moves import Move
from cardproof.solver.family import game
from cardproof.solver.family.encoding import FamilyEncoding, Step
from cardproof.solver.family.packing import (
    BUILT,
    DETAILS,
    FOUNDATION,
    HIGH,
    PACK,
    founded_count,
    move_target,
    moved_card,
)
from cardproof.solver.family.searches import hunt
from cardproof.solver.family.style import short_styles_for
from cardproof.solver.family.table import FamilyTable
from cardproof.solver.limits import Allowance, OutOfMemory, OutOfTime

# The uncompiled kernel is far slower, so it gets a share of the effort.
_NODES: Final = 4000 if game.__file__.endswith(".py") else 200_000
_MOST_HUNTS: Final = 6


def without_detours(encoding: FamilyEncoding, steps: Sequence[Step]) -> list[Step]:
    """From each position, take the one move that gets furthest along the line."""
    exact = encoding.game()
    deals_to = FamilyTable(memoryview(bytearray(8)).cast("Q"), exact.draw, exact.passes).deals_to
    line = exact.follow(encoding.start, steps)
    places = {tuple(position[:DETAILS]): place for place, position in enumerate(line)}
    direct, here, place = [], line[0], 0
    while place < len(steps):
        known = {
            places[cards]: result
            for result in exact.successors(here)
            if (cards := tuple(result[:DETAILS])) in places
            and deals_to(result[DETAILS], line[places[cards]][DETAILS])
        }
        here = known[place := max(known)]
        direct.append((moved_card(here[DETAILS]), move_target(here[DETAILS])))
    return direct


class Shortener:
    def __init__(self, encoding: FamilyEncoding, moves: Sequence[Move], allowance: Allowance):
        self._encoding, self._allowance, self._game = encoding, allowance, encoding.game()
        self._steps = encoding.steps(moves)
        rises = sum(target == FOUNDATION for _, target in self._steps)
        self._goal = encoding.state.foundation_cards + rises

    def run(self) -> tuple[tuple[Move, ...], bool]:
        """A line that puts as many cards up, and whether none is shorter."""
        rules, wins = self._encoding.state.rules, self._goal == PACK
        hunted = self._encoding.game(plays_safe=wins)
        with suppress(OutOfTime, OutOfMemory):
            self._tighten()
            for style in short_styles_for(rules):
                for _ in range(_MOST_HUNTS):
                    length = len(self._steps)
                    if not self._spare_moves():
                        break
                    for _ in hunt(
                        hunted,
                        self._encoding,
                        self._allowance,
                        self._found,
                        style,
                        nodes=_NODES,
                        digs=wins and rules.build == "any",
                        short_line=(self._goal, length - 1),
                    ):
                        self._allowance.check_time()
                    if len(self._steps) == length:
                        break
                    self._tighten()
        moves = self._encoding.moves(self._steps)
        # A win deals the whole stock at least once.
        least_deals = -(-len(self._encoding.state.stock) // rules.draw) if wins else 0
        return moves, not self._spare_moves() and len(moves) - len(self._steps) == least_deals

    def _spare_moves(self) -> list[int]:
        return [at for at, (_, target) in enumerate(self._steps) if target != FOUNDATION]

    def _found(self, cards: int, line: Callable[[], list[Step]]) -> None:
        if cards >= self._goal:
            self._steps = line()

    def _tighten(self) -> None:
        """Drop a move, or make its card's next move in its place, until that is never legal."""
        length = len(self._steps) + 1
        while len(self._steps) < length:
            length = len(self._steps)
            self._steps = without_detours(self._encoding, self._steps)
            for at in reversed(self._spare_moves()):
                self._allowance.check_time()
                before, (card, _), after = self._steps[:at], self._steps[at], self._steps[at + 1 :]
                ways = [before + after]
                later = next((n for n, step in enumerate(after) if step[0] == card), None)
                if later is not None:
                    others = after[:later] + after[later + 1 :]
                    ways += [[*before, after[later], *others], before + others]
                self._steps = next(filter(self._reaches_goal, ways), self._steps)

    def _reaches_goal(self, steps: Sequence[Step]) -> bool:
        *earlier, end = self._game.follow(self._encoding.start, steps)
        return len(earlier) == len(steps) and founded_count(end[BUILT], end[HIGH]) >= self._goal
