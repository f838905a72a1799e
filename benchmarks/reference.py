"""Compares the solver's answers with ones that other programs gave."""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import Final, NamedTuple

from benchmarks.runs import Run
from cardproof.canfield import Rules
from cardproof.solver import Verdict

VERDICTS_FILE: Final = Path(__file__).parent.parent / "tests" / "data" / "verdicts.csv"


class Known(NamedTuple):
    verdict: Verdict
    most_cards: int | None = None
    reached_cards: int = 0

    @staticmethod
    def from_run(run: Run) -> "Known":
        most = run.foundation_cards if run.best_proved else None
        return Known(run.verdict, most, run.foundation_cards)


def known_answers(rules: Rules) -> dict[int, Known]:
    with VERDICTS_FILE.open(newline="") as file:
        return {
            int(row["seed"]): Known(
                Verdict(row["verdict"]),
                int(most) if (most := row["most_foundation_cards"]) else None,
            )
            for row in csv.DictReader(file)
            if row["rules"] == rules.name
        }


def contradictions(result: Run, known: Known) -> Iterator[str]:
    cards = result.foundation_cards
    if {result.verdict, known.verdict} == {Verdict.WINNABLE, Verdict.UNWINNABLE}:
        yield f"{result.verdict} against {known.verdict}"
    elif (most := known.most_cards) is not None:
        if cards > most or (result.best_proved and cards < most):
            yield f"a best of {cards} cards against {most}"
    elif result.best_proved and cards < known.reached_cards:
        yield f"a best of {cards} cards against a line to {known.reached_cards}"
