"""The moves that gave up a win or money, for one who sees every card.

The best payout never rises along a game, so bisection finds each fall.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Final, NamedTuple

from cardproof.canfield.moves import Move
from cardproof.canfield.state import State
from cardproof.canfield.transition import PACK_SIZE, net
from cardproof.solver.api import search
from cardproof.solver.limits import Allowance
from cardproof.solver.result import Result
from cardproof.solver.review import Finding, Review

_STATES: Final = 100_000
_STATES_AFTER_A_LOST_WIN: Final = 1_000_000  # what is left sets the largest cost of all
_MEGABYTES: Final = 256
_MOST_OPEN_SEARCHES: Final = 12


class Setback(NamedTuple):
    number: int
    cards_before: int
    """What `better` puts up."""
    cards_after: int
    """The most that was found after the move. Unless a win was lost, no line puts up more."""
    better: tuple[Move, ...]

    @property
    def cost(self) -> int:
        return net(self.cards_before) - net(self.cards_after)


def best_payout(state: State, states: int, *, short: bool = False) -> Result:
    allowance = Allowance(math.inf, _MEGABYTES, None, states)
    return search(state, allowance, best=True, short=short).result


def setbacks(
    found: Review, positions: Sequence[State], tick: Callable[[], None]
) -> Iterator[Setback]:
    """Those that the solver can show. It stops looking once many searches have stayed open."""
    results: dict[int, Result] = {}

    def best(index: int) -> Result:
        if index not in results:
            tick()
            results[index] = best_payout(positions[index], _STATES)
        return results[index]

    def between(early: int, late: int) -> Iterator[Setback]:
        if sum(not each.best_proved for each in results.values()) >= _MOST_OPEN_SEARCHES:
            return
        before, after = best(early).foundation_cards, best(late).foundation_cards
        if before > after and late > early + 1:
            yield from between(early, middle := (early + late) // 2)
            yield from between(middle, late)
        elif before > after and best(late).best_proved:
            better = best_payout(positions[early], _STATES, short=True).moves
            yield Setback(late, before, after, better)

    first = 0 if found.last_winnable is None else found.last_winnable + 1
    if found.finding is Finding.LOSING_MOVE:
        if not best(first).best_proved:
            results[first] = best_payout(positions[first], _STATES_AFTER_A_LOST_WIN)
        after = max(best(first).foundation_cards, found.result.foundation_cards)
        yield Setback(first, PACK_SIZE, after, found.missed_win)
    if first < len(positions) - 1:
        yield from between(first, len(positions) - 1)
