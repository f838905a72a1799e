"""How many `legal` requests `cardproof batch` answers in a second of CPU, start-up included."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from functools import reduce
from random import Random

from cardproof import canfield

_REQUESTS = 10_000
_PROGRAM = "from cardproof.cli.main import cardproof; cardproof()"


def _thirty_moves(seed: int) -> list[str]:
    state, random, moves = canfield.deal(seed=seed), Random(seed), []
    for _ in range(30):
        moves.append(str(random.choice(state.legal_moves())))
        state = state.apply(moves[-1])
    return moves


def main() -> None:
    games = [_thirty_moves(seed) for seed in range(500)]
    ends = (
        reduce(canfield.State.apply, game, canfield.deal(seed=n)) for n, game in enumerate(games)
    )
    positions = [json.loads(canfield.dumps(end)) for end in ends]
    kinds: dict[str, Callable[[int], dict[str, object]]] = {
        "a new seed": lambda n: {"seed": n},
        "a new PySolFC game": lambda n: {"pysol": 100_000 + n},
        "a seed and 30 moves": lambda n: {"seed": n % 500, "moves": games[n % 500]},
        "a position": lambda n: {"position": positions[n % 500]},
    }
    for name, request in kinds.items():
        lines = "\n".join(
            json.dumps({"id": n, "do": "legal", **request(n)}) for n in range(_REQUESTS)
        )
        before = os.times()
        answers = subprocess.check_output(
            [sys.executable, "-c", _PROGRAM, "batch"], input=lines, text=True
        )
        after = os.times()
        if answers.count('"legal_moves"') != _REQUESTS:
            sys.exit(f"{name}: some requests got no legal moves")
        seconds = sum(after[2:4]) - sum(before[2:4])  # the children's user and system time
        print(f"{name}: {_REQUESTS / seconds:,.0f} a second")


if __name__ == "__main__":
    main()
