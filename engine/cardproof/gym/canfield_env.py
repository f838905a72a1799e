"""Canfield, for an agent that sees what a player who forgets nothing has seen."""

from collections.abc import Mapping
from typing import Any, Final

import numpy as np
from gymnasium import spaces

from cardproof.canfield import Move, Rules, State, View, deal
from cardproof.canfield.moves import ALL_MOVES, PILE_NAMES
from cardproof.canfield.rules import FIELD_VALUES, as_rules
from cardproof.canfield.transition import PACK_SIZE
from cardproof.cards import PACK, Rank
from cardproof.errors import InvalidInputError, quoted
from cardproof.gym.game_env import GameEnv, Observation
from cardproof.words import gain

_ACTIONS: Final = {move: action for action, move in enumerate(ALL_MOVES)}
_NUMBERS: Final = {card: number for number, card in enumerate(PACK)}
_PLACES: Final = ("unseen", "foundation", "reserve", "stock", "waste", *PILE_NAMES)
_MOST_PASSES: Final = max(passes for passes in FIELD_VALUES["passes"] if isinstance(passes, int))


class CanfieldEnv(GameEnv):
    """`cardproof/Canfield-v0`. Its spaces are the same under all rules.

    `reset(options={"state": state})` starts from a position of your own.
    """

    moves: Final[tuple[Move, ...]] = ALL_MOVES
    """The move that each action makes."""
    _OPTIONS = ("state",)

    def __init__(self, *, rules: Rules | str = "antic", render_mode: str | None = None) -> None:
        self.rules = as_rules(rules)
        observations: dict[str, spaces.Space[Any]] = {
            "base": spaces.Discrete(len(Rank)),
            "depth": spaces.Box(0, PACK_SIZE, (PACK_SIZE,), np.int64),
            "place": spaces.MultiDiscrete([len(_PLACES)] * PACK_SIZE),
            "redeals": spaces.Discrete(_MOST_PASSES),
            "sizes": spaces.Box(0, PACK_SIZE, (3,), np.int64),
        }
        super().__init__(len(ALL_MOVES), observations, render_mode)

    @property
    def view(self) -> View:
        """What the observation encodes, as `cardproof.advise` takes it."""
        self._require_reset()
        return self._view

    def _start(self, seed: int, options: Mapping[str, Any]) -> None:
        state = options["state"] if "state" in options else deal(seed=seed, rules=self.rules)
        if not isinstance(state, State):
            raise InvalidInputError(f"the option state must be a State, not {quoted(state)}")
        if state.rules != self.rules:
            raise InvalidInputError(
                "the state has other rules than the environment; see State.with_rules"
            )
        # The state only turns up cards. All that the agent is told comes from the view.
        self._state, self._view = state, View.of(state)

    def _play(self, action: int) -> None:
        self._state = self._state.apply(ALL_MOVES[action])
        self._view = self._view.follow(ALL_MOVES[action], self._state)

    def _legal_actions(self) -> list[int]:
        moves = self._view.legal_moves()
        return [] if _is_seen_to_be_stuck(self._view, moves) else [_ACTIONS[move] for move in moves]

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


def _is_seen_to_be_stuck(view: View, moves: tuple[Move, ...]) -> bool:
    """To end a game while the stock has unseen cards would tell the agent about them."""
    if None in view.stock or any(move.card is not None for move in moves):
        return False
    return view.sample(seed=0).is_stuck
