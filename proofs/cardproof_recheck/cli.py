"""`cardproof-recheck`."""

import json
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Final

import click

from cardproof_recheck.solvers import answer
from cardproof_recheck.steps import Derivation
from cardproof_recheck.terms import Term, Wrong, as_smtlib, require, term

FORMAT, VERSION = "cardproof derivation", 1
HOLDS, WRONG, REFUSED, UNFINISHED, INTERRUPTED = 0, 1, 2, 3, 130

_DAMAGE: Final = (AttributeError, LookupError, RecursionError, TypeError, ValueError)


class _Refusal(click.ClickException):
    exit_code = REFUSED


@click.command(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--solver", type=click.Choice(["z3", "cvc5"]), default="z3")
@click.option("--time-limit", type=click.IntRange(1), default=300, help="Seconds for a query.")
@click.option("--jobs", "-j", type=click.IntRange(1, 61), help="[default: one for each core]")
@click.option("--as-exported", is_flag=True, help="Do not compare it with the installed statement.")
def main(folder: Path, solver: str, time_limit: int, jobs: int | None, as_exported: bool) -> None:
    """Redo every step of what `cardproof-prove --export DIR NAME` wrote.

    Exit status: 0 if it holds, 1 if a step is wrong, 2 if it cannot be read, 3 if a query was not
    finished.
    """
    if not find_spec(solver):
        raise _Refusal(f"{solver} is not installed; run `pip install {solver}`")
    sys.setrecursionlimit(20_000)
    try:
        name, derivation = _read(folder)
        holds = "it holds" if _show_claim(name, derivation, as_exported) else "it holds as exported"
        sys.exit(_ask(derivation, solver, time_limit, jobs, holds))
    except Wrong as fault:
        click.echo(f"Result   it does not hold: {ascii(str(fault))[1:-1]}")
        sys.exit(WRONG)
    except (OSError, BrokenExecutor, RecursionError) as error:
        raise _Refusal(str(error)) from None
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _read(folder: Path) -> tuple[str, Derivation]:
    def lines_of(file: str) -> Iterator[Any]:
        return map(json.loads, filter(bytes.strip, (folder / file).read_bytes().splitlines()))

    terms, where = dict[int, Term](), "theorem.json"
    try:
        about = json.loads((folder / where).read_bytes())
        if (about["format"], about["version"]) != (FORMAT, VERSION):
            raise _Refusal(f"{folder} is no derivation of version {VERSION}; upgrade cardproof")
        where = "terms.jsonl"
        for number, operator, sort, *arguments in lines_of(where):
            terms[number] = term(operator, sort, *(terms[each] for each in arguments))
        derivation = Derivation(terms, about["example"])
        where = "steps.jsonl"
        for step in lines_of(where):
            where = f"step {step['step']}"
            derivation.add(step)
        where = "steps.jsonl"
        require(len(derivation.uncited) == 1, "every step but the last must be cited")
        last = derivation.facts[min(derivation.uncited)]
        require(last.formula is terms[about["claim"]], "its last step is not its claim")
        return str(about["theorem"]), derivation
    except (Wrong, *_DAMAGE) as fault:
        raise Wrong(f"{where}: {fault if type(fault) is Wrong else 'it is damaged'}") from None


def _show_claim(name: str, derivation: Derivation, as_exported: bool) -> bool:
    """Says whether it is a headline of the statement."""
    fact = derivation.facts[min(derivation.uncited)]
    claim, assumed = None, sorted(map(_outline, fact.assumptions))
    if not as_exported:
        from cardproof_recheck.claim import compared

        claim, assumed = compared(name, fact, derivation)
    click.echo(f"Theorem  {ascii(name)[1:-1]}")
    click.echo(f"Claim    {claim or 'as exported, not compared: ' + _outline(fact.formula)}")
    for sentence in assumed or ["nothing"]:
        click.echo(f"Assumed  {sentence}")
    return claim is not None


def _outline(root: Term, depth: int = 4) -> str:
    if not root.arguments or not depth:
        return "..." if root.arguments else root.operator
    shown = [_outline(each, depth - 1) for each in root.arguments[:3]]
    return f"({root.operator} {' '.join(shown)}{' ...' * (len(root.arguments) > 3)})"


def _ask(derivation: Derivation, solver: str, seconds: int, jobs: int | None, holds: str) -> int:
    queries, unfinished = derivation.queries, 0
    pool = ProcessPoolExecutor(jobs, None, signal.signal, (signal.SIGINT, signal.SIG_DFL))
    try:
        answers = pool.map(partial(answer, solver, seconds), map(as_smtlib, queries.values()))
        for number, found in zip(queries, answers, strict=True):
            reason = "it does not follow" if found == "sat" else f"{solver} refuses it: {found}"
            require(found in ("unsat", "unknown"), f"step {number}: {reason}")
            if found == "unknown":
                unfinished += 1
                click.echo(f"Open     step {number}: {solver} did not finish in {seconds} s")
    finally:
        pool.shutdown(cancel_futures=True)
    confirmed = f"{solver} confirms {len(queries) - unfinished} of {len(queries)} queries"
    verdict = "not finished" if unfinished else holds
    click.echo(f"Result   {verdict}: {len(derivation.facts)} steps redone, and {confirmed}")
    return UNFINISHED if unfinished else HOLDS


if __name__ == "__main__":
    main()
