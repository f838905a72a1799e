"""`make mutants`."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from cardproof.cli.running import run
from cardproof.errors import CardproofError, InvalidInputError
from cardproof_proofs.mutants import Game, Mutant
from cardproof_proofs.mutants.journal import Journal
from cardproof_proofs.mutants.planting import (
    Catch,
    all_games,
    checks_for,
    engine_copy,
    failure,
    first_failure,
    is_compiled,
)
from cardproof_proofs.running.workers import jobs_option


@click.command()
@click.argument("words", nargs=-1, metavar="[WORD]...")
@click.option("--resume", is_flag=True, help="Keep what the last run caught, if no source changed.")
@jobs_option
def command(words: tuple[str, ...], resume: bool, jobs: int) -> int:
    """Plant each bug in a copy of the engine and say which check catches it.

    With WORDs, plant only the bugs whose game or name contains one. Run it in the project's root.
    """
    chosen = {
        title: (game, mutant)
        for game in all_games()
        for mutant in game.mutants
        if (title := f"{game.name}: {mutant.name}") and any(w in title for w in words or [""])
    }
    if not chosen:
        raise InvalidInputError(f"no planted bug matches {' or '.join(words)}")
    width, catches = max(map(len, chosen)), []
    pool, journal = ThreadPoolExecutor(jobs), Journal(Path("build/mutants.jsonl"), resume=resume)

    def hunt(title: str) -> Catch | None:
        return journal.catches.get(title) or journal.note(title, _hunt(*chosen[title]))

    try:
        for title, catch in zip(chosen, pool.map(hunt, chosen), strict=True):
            click.echo(f"{'caught' if catch else 'MISSED'}  {title:{width}}  {catch or ''}")
            catches.append(catch)
        used: dict[bool, set[str]] = {False: set(), True: set()}
        for catch, (_, mutant) in zip(catches, chosen.values(), strict=True):
            used[is_compiled(mutant)] |= {catch.check} if catch else set()
        for false_alarm in filter(None, pool.map(_control, used.items())):
            raise CardproofError(f"{false_alarm} fails with no bug planted")
    finally:
        pool.shutdown(cancel_futures=True)
    click.echo(f"{sum(map(bool, catches))} of {len(catches)} planted bugs caught")
    return 0 if all(catches) else 1


def _hunt(game: Game, mutant: Mutant) -> Catch | None:
    with engine_copy(mutant, uncompiled=is_compiled(mutant)) as copy:
        return next(
            filter(None, (failure(check, copy) for check in checks_for(game, mutant))), None
        )


def _control(used: tuple[bool, set[str]]) -> Catch | None:
    """A catch means something only if the same check passes on the sound engine."""
    uncompiled, checks = used
    with engine_copy(None, uncompiled=uncompiled) as copy:
        return first_failure(sorted(checks), copy)


if __name__ == "__main__":
    run(command, "mutants")
