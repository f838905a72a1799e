"""Play a game through one open `cardproof batch`, as a program in any language would."""

import json
import subprocess
from typing import Any


def main() -> None:
    with subprocess.Popen(
        ["cardproof", "batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as batch:

        def ask(**request: object) -> Any:
            assert batch.stdin and batch.stdout
            print(json.dumps(request), file=batch.stdin, flush=True)
            return json.loads(batch.stdout.readline())

        print("Legal:", *ask(do="legal", seed=2)["legal_moves"])
        print("A mistake:", ask(do="legal", seed=2, moves=["redeal"])["error"])

        moves: list[str] = []
        while (advice := ask(do="advise", seed=2, moves=moves))["moves"]:
            moves += advice["moves"]
        print(f"The fair player nets ${advice['net']}")

        solution = ask(do="solve", seed=2, time_limit=10)
        print(f"The deal is {solution['verdict']}, and the solver nets ${solution['net']}")


if __name__ == "__main__":
    main()
