"""Canfield, for an agent that sees what a player who forgets nothing has seen."""

from collections.abc import Mapping
from typing import Any, Final

import numpy as np
from gymnasium import spaces

from cardproof.canfield import Move, Rules, State, View, deal
from cardproof.canfield.moves import ALL_MOVES, PILE_NAMES
from cardproof.canfield.rules import FIELD_VALUES, FIELDS, as_rules
from cardproof.canfield.transition import PACK_SIZE
from cardproof.canfield.view import fits, layout_of
from cardproof.cards import PACK, Rank
from cardproof.errors import InvalidInputError, quoted
from cardproof.gym.game_env import GameEnv, Observation
from cardproof.playing.canfield.endings import is_seen_to_be_stuck
from cardproof.words import gain

_ACTIONS: Final = {move: action for action, move in enumerate(ALL_MOVES)}
_NUMBERS: Final = {card: number for number, card in enumerate(PACK)}
_PLACES: Final = ("unseen", "foundation", "reserve", "stock", "waste", *PILE_NAMES)
_MOST_PASSES: Final = max(passes for passes in FIELD_VALUES["passes"] if isinstance(passes, int))


class CanfieldEnv(GameEnv):
    """`cardproof/Canfield-v0`. Its spaces are the same under all rules.

    `reset(options={"state": state})` starts from a position of your own. With the option `view`,
    the agent has seen what that has; without a state, the seed then places the unseen cards.

    With `can_resign`, there is one action more, after all the others, which ends the episode.
    """

    moves: Final[tuple[Move, ...]] = ALL_MOVES
    """The move that each action makes."""
    RESIGN: Final = len(ALL_MOVES)
    _OPTIONS = ("state", "view")

    def __init__(
        self,
        *,
        rules: Rules | str | Mapping[str, Any] = "antic",
        can_resign: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self.rules = _rules_of(rules) if isinstance(rules, Mapping) else as_rules(rules)
        self._can_resign, self._has_resigned = bool(can_resign), False
        observations: dict[str, spaces.Space[Any]] = {
            "base": spaces.Discrete(len(Rank)),
            "depth": spaces.Box(0, PACK_SIZE, (PACK_SIZE,), np.int64),
            "place": spaces.MultiDiscrete([len(_PLACES)] * PACK_SIZE),
            "redeals": spaces.Discrete(_MOST_PASSES),
            "sizes": spaces.Box(0, PACK_SIZE, (3,), np.int64),
        }
        super().__init__(len(ALL_MOVES) + self._can_resign, observations, render_mode)

    @property
    def view(self) -> View:
        """What the observation encodes, as `cardproof.advise` takes it."""
        self._require_reset()
        return self._view

    def _start(self, seed: int, options: Mapping[str, Any]) -> None:
        view = options.get("view")
        if "view" in options and not isinstance(view, View):
            raise InvalidInputError(f"the option view must be a View, not {quoted(view)}")
        state = options.get(
            "state", view.sample(seed=seed) if view else deal(seed=seed, rules=self.rules)
        )
        if not isinstance(state, State):
            raise InvalidInputError(f"the option state must be a State, not {quoted(state)}")
        if state.rules != self.rules or (view and view.rules != self.rules):
            raise InvalidInputError(
                "the state has other rules than the environment; see State.with_rules"
            )
        if view and not fits(layout_of(view), state):
            raise InvalidInputError("the state does not have the cards that the view has seen")
        # The state only turns up cards. All that the agent is told comes from the view.
        self._state, self._view = state, view or View.of(state)
        self._has_resigned = False

    def _play(self, action: int) -> None:
        if action == self.RESIGN:
            self._has_resigned = True
            return
        self._state = self._state.apply(ALL_MOVES[action])
        self._view = self._view.follow(ALL_MOVES[action], self._state)

    def _legal_actions(self) -> list[int]:
        moves = self._view.legal_moves()
        can_play = any(move.card for move in moves) or (
            moves and not is_seen_to_be_stuck(self._view)
        )
        if self._has_resigned or not can_play:
            return []
        return [_ACTIONS[move] for move in moves] + [self.RESIGN] * self._can_resign

    def _net(self) -> int:
        return self._view.net

    def _observation(self) -> Observation:
        view = self._view
        place, depth = [0] * PACK_SIZE, [0] * PACK_SIZE
        hidden = (view.reserve, view.stock, view.waste)
        others = enumerate((*hidden, *view.tableau), start=_PLACES.index("reserve"))
        foundations = ((_PLACES.index("foundation"), pile) for pile in view.foundations)
        for number, pile in (*foundations, *others):
            for above, card in enumerate(reversed(pile)):
                if card is not None:
                    place[_NUMBERS[card]], depth[_NUMBERS[card]] = number, above
        return {
            "base": np.int64(view.base - 1),
            "depth": np.array(depth, np.int64),
            "place": np.array(place, np.int64),
            "redeals": np.int64(view.redeals),
            "sizes": np.array(list(map(len, hidden)), np.int64),
        }

    def _text(self) -> str:
        return f"{self._view}\nNet {gain(self._view.net)}"


def _rules_of(fields: Mapping[str, Any]) -> Rules:
    if unknown := [name for name in fields if name not in FIELDS]:
        names = ", ".join(FIELDS)
        raise InvalidInputError(f"unknown rule {quoted(unknown[0])}; the rules are {names}")
    return Rules(**fields)
