"""Compare a random agent with cardproof's own advice in both Gymnasium environments.

It needs `pip install 'cardproof[gym]'`.
"""

from collections.abc import Callable
from typing import Any

import gymnasium

from cardproof import advise, burt
from cardproof.gym import BurtEnv, CanfieldEnv  # the import registers them

Agent = Callable[[gymnasium.Env[Any, Any], dict[str, Any]], int | None]


def at_random(env: gymnasium.Env[Any, Any], info: dict[str, Any]) -> int:
    return int(env.action_space.sample(info["action_mask"]))


def advised(env: gymnasium.Env[Any, Any], info: dict[str, Any]) -> int | None:
    """None when nothing more can be gained."""
    game = env.unwrapped
    if isinstance(game, CanfieldEnv):
        moves = advise(game.view).moves
        return game.moves.index(moves[0]) if moves else None
    assert isinstance(game, BurtEnv)
    if game.view.phase is burt.Phase.CHOICE:
        return int(game.view.advice().should_draw)
    return 2  # the smallest bet


def winnings(env: gymnasium.Env[Any, Any], agent: Agent, seed: int) -> float:
    env.action_space.seed(seed)
    _observation, info = env.reset(seed=seed)
    total, terminated, truncated = 0.0, False, False
    while not (terminated or truncated) and (action := agent(env, info)) is not None:
        _observation, reward, terminated, truncated, info = env.step(action)
        total += float(reward)
    return total


if __name__ == "__main__":
    canfield = gymnasium.make("cardproof/Canfield-v0", rules="casino")
    burts_game = gymnasium.make("cardproof/Burt-v0", bets=[1], max_episode_steps=200)
    for name, env in ("Canfield", canfield), ("Burt's Game", burts_game):
        for agent in at_random, advised:
            dollars = [round(winnings(env, agent, seed)) for seed in range(1, 4)]
            print(f"{name}, {agent.__name__}: {dollars}")
