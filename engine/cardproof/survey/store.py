"""The rows of an open survey. No query holds more than a window of seeds in memory."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Final

from cardproof.canfield import Rules
from cardproof.solver import Verdict
from cardproof.survey.database import transaction
from cardproof.survey.records import Effort, Job, Row, SurveyError, can_improve, merge
from cardproof.survey.statistics import Group, Summary, summary_of

_WINDOW: Final = 2048
_IN_RANGE: Final = "FROM results WHERE seed >= ? AND seed < ?"
_COLUMNS: Final = (
    "seed, verdict, foundation_cards, best_proved, states, seconds, effort, best_effort"
)


class Store:
    def __init__(self, connection: sqlite3.Connection, rules: Rules) -> None:
        self._connection, self._rules = connection, rules
        self._efforts = self._read_efforts()

    def rows(self, seeds: range, condition: str = "1") -> Iterator[Row]:
        found = self._select(_COLUMNS, seeds, f"AND ({condition}) ORDER BY seed")
        for seed, verdict, cards, best_proved, states, seconds, effort, best_effort in found:
            yield Row(
                seed=seed,
                verdict=Verdict(verdict),
                foundation_cards=cards,
                best_proved=bool(best_proved),
                states=states,
                seconds=seconds,
                effort=self._efforts.get(effort),
                best_effort=self._efforts.get(best_effort),
            )

    def count_pending(self, seeds: range, job: Job) -> int:
        (stored,) = self._select("count(*)", seeds).fetchone()
        return seeds.stop - seeds.start - int(stored) + sum(1 for _ in self._improvable(seeds, job))

    def pending(self, seeds: range, job: Job) -> Iterator[int]:
        """The seeds that have no row, or one that this job may improve."""
        for start in seeds[::_WINDOW]:
            window = range(start, min(start + _WINDOW, seeds.stop))
            settled = {seed for (seed,) in self._select("seed", window)}
            settled.difference_update(self._improvable(window, job))
            yield from (seed for seed in window if seed not in settled)

    def save(self, rows: Iterable[Row]) -> Counter[Verdict]:
        """Merge the rows in, all or none, and return the change in each verdict's count."""
        change = Counter[Verdict]()
        with transaction(self._connection):
            ids = {effort: key for key, effort in self._read_efforts().items()}
            for row in rows:
                for old in list(self.rows(range(row.seed, row.seed + 1))):
                    change[old.verdict] -= 1
                    row = merge(old, row)
                change[row.verdict] += 1
                self._write(row, ids)
            self._efforts = self._read_efforts()
        return change

    def groups(self, seeds: range) -> list[Group]:
        # Added up here, since GROUP BY would sort every row in temporary files.
        totals: dict[tuple[str, int, int], tuple[int, float]] = {}
        found = self._select("verdict, foundation_cards, best_proved, seconds", seeds)
        for verdict, cards, proved, seconds in found:
            deals, spent = totals.get((verdict, cards, proved), (0, 0.0))
            totals[verdict, cards, proved] = deals + 1, spent + seconds
        return [
            Group(Verdict(verdict), cards, bool(proved), deals, seconds)
            for (verdict, cards, proved), (deals, seconds) in totals.items()
        ]

    def summary(self, seeds: range) -> Summary:
        if not (groups := self.groups(seeds)):
            raise SurveyError("the survey holds no results for these seeds")
        used = {key for keys in self._select("DISTINCT effort, best_effort", seeds) for key in keys}
        versions = {effort.version for key, effort in self._efforts.items() if key in used}
        return summary_of(self._rules, tuple(sorted(versions)), groups)

    def _improvable(self, seeds: range, job: Job) -> Iterator[int]:
        condition = "NOT best_proved" if job.best else "verdict = 'unknown'"
        return (row.seed for row in self.rows(seeds, condition) if can_improve(row, job))

    def _select(self, columns: str, seeds: range, rest: str = "") -> sqlite3.Cursor:
        query = f"SELECT {columns} {_IN_RANGE} {rest}"
        return self._connection.execute(query, (seeds.start, seeds.stop))

    def _read_efforts(self) -> dict[int, Effort]:
        query = "SELECT id, version, time_limit, memory_limit FROM efforts"
        return {key: Effort(*fields) for key, *fields in self._connection.execute(query)}

    def _write(self, row: Row, ids: dict[Effort, int]) -> None:
        self._connection.execute(
            f"INSERT OR REPLACE INTO results ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                row.seed,
                row.verdict.value,
                row.foundation_cards,
                row.best_proved,
                row.states,
                row.seconds,
                self._id_of(row.effort, ids),
                self._id_of(row.best_effort, ids),
            ),
        )

    def _id_of(self, effort: Effort | None, ids: dict[Effort, int]) -> int | None:
        if effort is None:
            return None
        if effort not in ids:
            ids[effort] = max(ids.values(), default=0) + 1
            insert = "INSERT INTO efforts VALUES (?, ?, ?, ?)"
            self._connection.execute(insert, (ids[effort], *effort))
        return ids[effort]
