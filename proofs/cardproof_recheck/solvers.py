"""Puts an SMT-LIB script to a solver, and tries it in other ways for as long as there is time."""

import time
from typing import Final

_CVC5_WAYS: Final[tuple[dict[str, str], ...]] = (
    {},
    {"bv-solver": "bitblast-internal", "decision": "internal", "sat-solver": "cadical"},
    {"bv-solver": "bitblast-internal"},
)


def answer(solver: str, seconds: float, script: str) -> str:
    """`sat`, `unsat`, `unknown`, or the solver's complaint."""
    ask, deadline = _z3 if solver == "z3" else _cvc5, time.monotonic() + seconds
    found, attempt = "unknown", 0
    # An unlucky search can take a thousand times as long as a lucky one, so each is a fresh start.
    while found == "unknown" and (left := deadline - time.monotonic()) > 0:
        found = ask(script, attempt, 1 + int(1000 * min(left, 2 * 1.4 ** min(attempt, 50))))
        attempt += 1
    return found


def _z3(script: str, attempt: int, milliseconds: int) -> str:
    import z3

    solver = (z3.Solver if attempt % 2 else z3.SimpleSolver)(ctx=z3.Context())
    solver.set(timeout=milliseconds, random_seed=attempt, ctrl_c=False)
    try:
        solver.from_string(script)
    except z3.Z3Exception as error:
        return str(error)
    return str(solver.check())


def _cvc5(script: str, attempt: int, milliseconds: int) -> str:
    import cvc5

    solver, way = cvc5.Solver(cvc5.TermManager()), _CVC5_WAYS[attempt % len(_CVC5_WAYS)]
    always = {"tlimit-per": milliseconds, "incremental": "false", "arrays-exp": "true"}
    for name, value in (way | always).items():
        solver.setOption(name, str(value))
    parser, printed = cvc5.InputParser(solver), ""
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "query")
    try:
        while not (command := parser.nextCommand()).isNull():
            printed += command.invoke(solver, parser.getSymbolManager())
    except RuntimeError as error:
        return str(error)
    return "unknown" if printed.startswith("unknown") else printed.strip()
