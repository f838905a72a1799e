"""The verdicts that separate programs reached."""

import csv
from pathlib import Path
from typing import NamedTuple

from cardproof.canfield import deal


class Known(NamedTuple):
    rules: str
    seed: int
    verdict: str
    cards: int | None

    @property
    def state(self):
        return deal(seed=self.seed, rules=self.rules)


with (Path(__file__).parents[1] / "data" / "verdicts.csv").open(newline="") as _file:
    _ROWS = [
        Known(rules, int(seed), verdict, int(cards) if cards else None)
        for rules, seed, verdict, cards in list(csv.reader(_file))[1:]
    ]


def known(rules, verdict):
    return [row for row in _ROWS if (row.rules, row.verdict) == (rules, verdict)]
