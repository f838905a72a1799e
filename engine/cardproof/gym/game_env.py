"""What the environments share: masks, rewards, seeds and rendering."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Final

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from cardproof.errors import InvalidInputError, quoted

Observation = dict[str, Any]
Action = int | np.integer[Any]

_SEEDS: Final = 2**32


class GameEnv(gymnasium.Env[Observation, Action], ABC):
    """A game whose rewards add up to the player's winnings, in dollars."""

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 2}  # noqa: RUF012
    _OPTIONS: tuple[str, ...] = ()

    def __init__(
        self, actions: int, observations: dict[str, spaces.Space[Any]], render_mode: str | None
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InvalidInputError(f"the render mode is ansi or human, not {quoted(render_mode)}")
        self.render_mode = render_mode
        self.action_space = spaces.Discrete(actions)
        self.observation_space = spaces.Dict(observations)
        self._mask = np.zeros(actions, np.int8)
        self._is_started, self._paid = False, 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """A seed below 2**32 gives the cards that it gives everywhere else in cardproof."""
        for name in options or ():
            if name not in self._OPTIONS:
                raise InvalidInputError(f"reset has no option {quoted(name)}")
        super().reset(seed=seed)
        if seed is None or seed >= _SEEDS:
            seed = int(self.np_random.integers(_SEEDS))
        self._start(seed, options or {})
        self._is_started, self._paid = True, 0
        self._find_actions()
        return self._shown()

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action that the mask rules out changes nothing, and sets `info["illegal"]`."""
        self._require_reset()
        if not (_is_whole(action) and 0 <= action < len(self._mask)):
            raise InvalidInputError(
                f"an action is a whole number from 0 to {len(self._mask) - 1}, not {quoted(action)}"
            )
        if is_legal := bool(self._mask[int(action)]):
            self._play(int(action))
            self._find_actions()
        reward, self._paid = self._net() - self._paid, self._net()
        observation, info = self._shown()
        is_over = not self._mask.any()
        return observation, float(reward), is_over, False, info | {"illegal": not is_legal}

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that sb3-contrib looks for."""
        self._require_reset()
        return self._mask.astype(np.bool_)

    def render(self) -> Any:
        self._require_reset()
        if self.render_mode == "human":
            print(self._text(), end="\n\n")
        return self._text() if self.render_mode == "ansi" else None

    def _find_actions(self) -> None:
        self._mask[:] = 0
        self._mask[self._legal_actions()] = 1

    def _shown(self) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        return self._observation(), {"action_mask": self._mask.copy(), "net": self._net()}

    def _require_reset(self) -> None:
        if not self._is_started:
            raise gymnasium.error.ResetNeeded("there is no game until reset() is called")

    @abstractmethod
    def _start(self, seed: int, options: Mapping[str, Any]) -> None: ...

    @abstractmethod
    def _play(self, action: int) -> None: ...

    @abstractmethod
    def _legal_actions(self) -> list[int]:
        """None once the episode is over."""

    @abstractmethod
    def _net(self) -> int: ...

    @abstractmethod
    def _observation(self) -> Observation: ...

    @abstractmethod
    def _text(self) -> str: ...


def _is_whole(action: object) -> bool:
    """A policy may give its action as an array with no dimensions."""
    return isinstance(action[()] if isinstance(action, np.ndarray) else action, int | np.integer)
