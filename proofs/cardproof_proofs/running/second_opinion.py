"""`make second-opinion`: cvc5 answers every query that Z3 answered."""

import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from cardproof.cli.main import run
from cardproof_proofs.running.discovery import all_theorems, select
from cardproof_proofs.running.prover import prove
from cardproof_proofs.running.workers import in_parallel, jobs_option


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
    """Export the theorems' queries as SMT-LIB and compare cvc5's answers with Z3's.

    The exit status is 1 if the two disagree. A query that cvc5 cannot finish is only reported.
    """
    theorems = [theorem.name for theorem in select(names)]
    width, agreed, disagreed, unfinished = max(map(len, theorems)), 0, 0, 0
    for opinion in in_parallel(partial(_consult, seconds=time_limit), theorems, jobs):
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


def _consult(theorem: str, seconds: int) -> Opinion:
    with TemporaryDirectory(prefix="cardproof-queries-") as folder:
        prove(all_theorems()[theorem], Path(folder))
        return compare(theorem, Path(folder), seconds)


def _cvc5_answer(script: str, seconds: int) -> str:
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("tlimit-per", str(1000 * seconds))
    solver.setOption("incremental", "false")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "query")
    printed = ""
    while not (statement := parser.nextCommand()).isNull():
        printed += statement.invoke(solver, parser.getSymbolManager())
    return printed.strip()


if __name__ == "__main__":
    run(command, "second-opinion")
