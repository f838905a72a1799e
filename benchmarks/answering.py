"""Run by another installation's Python: solves each deal that it is sent, a line of JSON each.

It uses only what release 0.1.0 made public.
"""

import json
import sys
from time import perf_counter

from cardproof import __version__, canfield, solve


def main() -> None:
    print(json.dumps({"version": __version__}), flush=True)
    for line in sys.stdin:
        asked = json.loads(line)
        rules = canfield.Rules(**asked["rules"])
        started = perf_counter()
        result = solve(canfield.deal(seed=asked["seed"], rules=rules), **asked["options"])
        seconds = perf_counter() - started
        names = "verdict", "states", "foundation_cards", "best_proved", "backend"
        answer = {name: getattr(result, name) for name in names}
        print(json.dumps(answer | {"seconds": seconds}), flush=True)


if __name__ == "__main__":
    main()
