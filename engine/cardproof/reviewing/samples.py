"""The advice and another move, side by side in the same sampled orders of the unseen cards."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import Final, NamedTuple

from cardproof.canfield.moves import Move
from cardproof.canfield.rules import without_take_back
from cardproof.canfield.state import State, after_moves, trusted_state
from cardproof.canfield.view import View, layout_of
from cardproof.player.api import Advice
from cardproof.player.choosing import budget_for
from cardproof.player.worlds import Worlds
from cardproof.reviewing.hindsight import best_payout
from cardproof.solver import Verdict, solve
from cardproof.solver.pairs.trial import trial

_WORLDS: Final = 60
_SEED: Final = 1  # not the player's, which chose its line to suit its own samples
_TRIAL_STATES: Final = 6000
_TAKE_BACK_STATES: Final = 30_000
_PAYOUT_STATES: Final = 3000
_STANDARD_ERRORS: Final = 2.5
_FAINT_CHANCE: Final = 0.15


class Samples(NamedTuple):
    """In each order, after the advice and after the move: 1 unless it is lost; or dollars."""

    advised: Sequence[float]
    played: Sequence[float]
    counts_wins: bool
    are_all: bool
    """They are every order that there is."""

    @property
    def gaps(self) -> list[float]:
        return [advised - played for advised, played in zip(self.advised, self.played, strict=True)]

    @property
    def is_clear(self) -> bool:
        gaps = self.gaps
        doubt = 0 if self.are_all else _STANDARD_ERRORS * stdev(gaps) / sqrt(len(gaps))
        return fmean(gaps) > doubt


def compared(view: View, advice: Advice, move: Move) -> Samples:
    """The advice is played out to its reveal, while after the move the solver is free to choose.

    That favours the move, so a line that is merely different is not taken for a worse one.
    """
    fast_rules = without_take_back(view.rules)
    counts_wins = budget_for(fast_rules, 1).worlds > 0 and advice.win_chance >= _FAINT_CHANCE

    def worth(state: State) -> float:
        """A search that runs out of positions is no evidence against a move."""
        fast, takes_back = trusted_state(fast_rules, layout_of(state)), state.rules.take_back
        if not counts_wins:
            return max(best_payout(each, _PAYOUT_STATES).net for each in {fast, state})
        if trial(fast, _TRIAL_STATES).succeeds is not False:
            return True
        return (
            takes_back and solve(state, state_limit=_TAKE_BACK_STATES).verdict != Verdict.UNWINNABLE
        )

    worlds = Worlds(view, _WORLDS, seed=_SEED)
    layouts = (worlds.filled(world, layout_of(view)) for world in range(len(worlds)))
    states = [trusted_state(view.rules, layout) for layout in layouts]
    advised = [worth(after_moves(state, advice.moves)) for state in states]
    played = [worth(state.apply(move)) for state in states]
    return Samples(advised, played, counts_wins, worlds.are_all)
