"""`cardproof-prove`."""

import json
import textwrap
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import NoReturn

import click
import z3

from cardproof import __version__
from cardproof.cli.running import run
from cardproof.errors import CardproofError, FileError, InvalidInputError
from cardproof_proofs.logic.claims import Derived, Status, Theorem
from cardproof_proofs.logic.terms import Refused, Unprovable
from cardproof_proofs.running.discovery import files_among, select
from cardproof_proofs.running.export import export
from cardproof_proofs.running.prover import Outcome
from cardproof_proofs.running.runs import prove_all
from cardproof_proofs.running.trusted import trusted_by
from cardproof_proofs.running.workers import jobs_option
from cardproof_proofs.statement import HEADLINES

_EXAMPLES = """\b
Examples:
  cardproof-prove                      everything
  cardproof-prove canfield.money       one topic
  cardproof-prove a_base_card_is_safe  a false rule, with its counterexample
  cardproof-prove mine.py              your own theorems; mine.py::NAME for one
  cardproof-prove --trusted loss       the files that the loss theorem trusts
  cardproof-prove --export DIR loss    its derivation, for cardproof-recheck DIR
"""


@click.command(epilog=_EXAMPLES)
@click.argument("names", nargs=-1, metavar="[NAME | FILE.py]...")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@click.option("--list", "list_only", is_flag=True, help="Print the claims and prove nothing.")
@click.option(
    "--smtlib",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Also write every query to this folder, as SMT-LIB.",
)
@click.option(
    "--trusted", is_flag=True, help="Print the files that are trusted, and prove nothing."
)
@click.option(
    "--export",
    "export_to",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write one theorem's derivation to this folder, and prove nothing.",
)
@jobs_option
@click.version_option(__version__, prog_name="cardproof-prove")
def command(
    names: tuple[str, ...],
    as_json: bool,
    list_only: bool,
    smtlib: Path | None,
    trusted: bool,
    export_to: Path | None,
    jobs: int,
) -> int:
    """Prove the theorems about the rules and the engine with Z3.

    NAME is a theorem, a topic or a game; the theorems that it rests on are proved too. FILE.py is
    run as Python, and its theorems are written with cardproof_proofs.api. The exit status is 0 only
    if every theorem is proved and every false claim is refuted.
    """
    if sum(map(bool, (list_only, smtlib, trusted, export_to))) > 1:
        raise click.UsageError("give only one of --list, --smtlib, --trusted and --export")
    if as_json and (list_only or export_to):
        raise click.UsageError("--json cannot be combined with --list or --export")
    theorems = select(names)
    if trusted:
        _print_trusted(_foremost(theorems), as_json)
        return 0
    if export_to is not None:
        _export(_foremost(theorems), export_to)
        return 0
    if list_only:
        _print_claims(theorems)
        return 0
    if smtlib is not None:
        _make_folder(smtlib)
    order = [theorem.name for theorem in theorems]
    outcomes = {}
    for outcome in prove_all(order, jobs, smtlib, files_among(names)):
        outcomes[outcome.name] = outcome
        if not as_json:
            is_named = bool(names) and outcome.name in order
            _print_row(outcome, max(map(len, order)), with_detail=is_named)
    if as_json:
        rows = [asdict(outcomes[name]) for name in dict.fromkeys([*order, *outcomes])]
        report = {"version": __version__, "z3": z3.get_version_string(), "theorems": rows}
        click.echo(json.dumps(report, indent=2))
    else:
        click.echo(_summary(list(outcomes.values())))
    return 0 if all(outcome.as_expected for outcome in outcomes.values()) else 1


def main() -> NoReturn:
    run(command, "cardproof-prove")


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"cannot create {folder}: {error.strerror}") from error


def _foremost(theorems: list[Theorem]) -> list[Theorem]:
    """A group that has headline claims stands for those."""
    return [each for each in theorems if each.name in HEADLINES] or theorems


def _print_trusted(theorems: list[Theorem], as_json: bool) -> None:
    names, (files, without_recheck) = [each.name for each in theorems], trusted_by(theorems)
    lines = sum(files.values())
    if as_json:
        report = {"theorems": names, "files": files, "lines": lines}
        click.echo(json.dumps(report | {"without_recheck": without_recheck}, indent=2))
        return
    click.secho("\n".join(names), bold=True)
    for path, count in files.items():
        click.echo(f"{count:7}  {path}")
    click.echo(f"{lines:7}  lines in all, besides the solver, Python, Cython and the C compiler")
    if without_recheck:
        click.echo("Until cardproof-recheck has confirmed it, these are trusted in its place:")
    for path, count in without_recheck.items():
        click.echo(f"{count:7}  {path}")


def _export(theorems: list[Theorem], folder: Path) -> None:
    if len(theorems) > 1:
        examples = " or ".join(each.name for each in theorems[:2])
        raise InvalidInputError(f"--export takes one theorem, such as {examples}")
    (theorem,) = theorems
    if not isinstance(theorem, Derived):
        raise InvalidInputError(
            f"{theorem.name} goes straight to Z3, with no derivation; --smtlib writes its queries"
        )
    _make_folder(folder)
    try:
        steps = export(theorem.name, theorem.statement.fact, folder)
    except (Unprovable, Refused) as reason:
        raise CardproofError(f"{theorem.name} has no derivation: {reason}") from None
    queries = sum(step.query is not None for step in steps)
    click.echo(f"{theorem.name}: {len(steps)} steps and {queries} queries written")


def _print_claims(theorems: list[Theorem]) -> None:
    topic = None
    for theorem in theorems:
        if theorem.topic != topic:
            topic = theorem.topic
            click.secho(topic, bold=True)
        mark = " (false)" if theorem.expected is Status.REFUTED else ""
        click.echo(f"  {theorem.name}{mark}\n      {theorem.sentence}")


def _print_row(outcome: Outcome, name_width: int, with_detail: bool) -> None:
    status = click.style(f"{outcome.status:8}", fg="green" if outcome.as_expected else "red")
    if not outcome.as_expected:
        note = f"  FAILED: should be {outcome.expected}"
    else:
        note = "  false, as expected" if outcome.status is Status.REFUTED else ""
    click.echo(f"{status}{outcome.name:{name_width}} {outcome.seconds:6.1f} s{note}")
    if with_detail or not outcome.as_expected:
        assumed = (f"Assumed: {sentence}" for sentence in outcome.assumptions if with_detail)
        advice = "" if outcome.as_expected or not outcome.advice else f"Next: {outcome.advice}"
        for text in filter(None, (outcome.claim, *assumed, outcome.detail, advice)):
            click.echo(textwrap.indent(text, " " * 8))


def _summary(outcomes: list[Outcome]) -> str:
    counts = Counter(outcome.status if outcome.as_expected else None for outcome in outcomes)
    return (
        f"{counts[Status.PROVED]} proved, {counts[Status.REFUTED]} refuted as expected, "
        f"{counts[None]} failed; {sum(outcome.queries for outcome in outcomes)} queries"
    )


if __name__ == "__main__":
    main()
