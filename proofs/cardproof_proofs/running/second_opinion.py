"""`make second-opinion`: cvc5 answers every query that Z3 answered."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from cardproof.cli.running import run
from cardproof_proofs.running.discovery import all_theorems, select
from cardproof_proofs.running.prover import prove
from cardproof_proofs.running.workers import in_parallel, jobs_option
from cardproof_recheck import solvers


@dataclass(frozen=True)
class Opinion:
    """Queries by what cvc5 made of them."""

    theorem: str
    agreed: list[str]
    disagreed: list[str]
    unfinished: list[str]


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option(
    "--time-limit",
    type=click.IntRange(1, 86_400),
    default=60,
    show_default=True,
    metavar="SECONDS",
    help="For each query.",
)
@jobs_option
def command(names: tuple[str, ...], time_limit: int, jobs: int) -> int:
    """Compare cvc5's answers with Z3's, for these theorems and all that they rest on.

    The exit status is 1 if the two disagree. A query that cvc5 cannot finish is only reported.
    """
    theorems = [theorem.name for theorem in select(names)]
    width, agreed, disagreed, unfinished = max(map(len, theorems)), 0, 0, 0
    for opinion in _with_support(theorems, time_limit, jobs):
        click.echo(f"{opinion.theorem:{width}} {len(opinion.agreed):5} agree")
        for query in opinion.disagreed:
            click.echo(f"    DISAGREE    {query}")
        for query in opinion.unfinished:
            click.echo(f"    unfinished  {query}")
        agreed += len(opinion.agreed)
        disagreed += len(opinion.disagreed)
        unfinished += len(opinion.unfinished)
    click.echo(f"{agreed} queries agree, {disagreed} disagree, {unfinished} unfinished")
    return 1 if disagreed else 0


def compare(theorem: str, folder: Path, seconds: int) -> Opinion:
    opinion = Opinion(theorem, [], [], [])
    for file in sorted(folder.glob("*.smt2")):
        script = file.read_text(encoding="utf-8")
        (recorded,) = _STATUS.findall(script)
        answer = _cvc5_answer(_STATUS.sub("", script), seconds)
        if not {answer, recorded} <= {"sat", "unsat"}:
            opinion.unfinished.append(file.name)
        else:
            (opinion.agreed if answer == recorded else opinion.disagreed).append(file.name)
    return opinion


_STATUS = re.compile(r"\(set-info :status (\w+)\)")


def _with_support(names: Sequence[str], seconds: int, jobs: int) -> Iterator[Opinion]:
    """On these theorems, and on all that they rest on."""
    seen = set(names)
    while names:
        cited: set[str] = set()
        for opinion, rests_on in in_parallel(partial(_consult, seconds=seconds), names, jobs):
            cited.update(rests_on)
            yield opinion
        names = sorted(cited - seen)
        seen |= cited


def _consult(theorem: str, seconds: int) -> tuple[Opinion, tuple[str, ...]]:
    with TemporaryDirectory(prefix="cardproof-queries-") as folder:
        outcome = prove(all_theorems()[theorem], Path(folder))
        return compare(theorem, Path(folder), seconds), outcome.rests_on


@cache
def _cvc5_answer(script: str, seconds: int) -> str:
    """A lemma's queries come again with each theorem that cites it."""
    return solvers.answer("cvc5", seconds, script)


if __name__ == "__main__":
    run(command, "second-opinion")
