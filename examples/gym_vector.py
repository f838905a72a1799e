"""Play many games of Canfield at once, with an agent that sends up what it can, or else resigns.

It needs `pip install 'cardproof[gym]'`.
"""

import gymnasium
import numpy as np

from cardproof.gym import CanfieldEnv  # the import registers it

GAMES = 8
KINDS = [move.kind for move in CanfieldEnv.moves] + ["resign"]
MERIT = np.array([{"foundation": 3, "deal": 2, "resign": 1}.get(kind, 0) for kind in KINDS])


def main() -> None:
    rules = {"draw": 1, "passes": 1}
    envs = gymnasium.make_vec("cardproof/Canfield-v0", GAMES, rules=rules, can_resign=True)
    _observations, infos = envs.reset(seed=1)  # the seeds 1 to 8
    nets: dict[int, int] = {}
    while len(nets) < GAMES:
        actions = (infos["action_mask"] * MERIT).argmax(axis=1)
        _observations, _rewards, terminated, truncated, infos = envs.step(actions)
        # A game that has ended starts again at the next step, so only its first end is kept.
        for game in np.flatnonzero(terminated | truncated):
            nets.setdefault(int(game), int(infos["net"][game]))
    print(f"Nets: {[nets[game] for game in range(GAMES)]}")


if __name__ == "__main__":
    main()
