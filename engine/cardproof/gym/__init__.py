"""Gymnasium environments for both games. Importing this package registers them.

import gymnasium
import cardproof.gym

env = gymnasium.make("cardproof/Canfield-v0", rules="pysol")
"""

from typing import Final

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "cardproof.gym needs Gymnasium: pip install 'cardproof[gym]'", name=error.name
    ) from error

from cardproof.gym.burt_env import BurtEnv
from cardproof.gym.canfield_env import CanfieldEnv

__all__ = ["BurtEnv", "CanfieldEnv"]

# Either game can go on for ever: cards can be moved to and fro, and bets can be small.
_MOST_STEPS: Final = 2_000

gymnasium.register(
    "cardproof/Canfield-v0", f"{__name__}:CanfieldEnv", max_episode_steps=_MOST_STEPS
)
gymnasium.register("cardproof/Burt-v0", f"{__name__}:BurtEnv", max_episode_steps=_MOST_STEPS)
