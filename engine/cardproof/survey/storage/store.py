"""The rows of an open survey. No query holds more than a window of seeds in memory."""

import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any, Final

from cardproof.solver import Verdict
from cardproof.survey.jobs.job import Job
from cardproof.survey.records import Effort, Row, SurveyError, merge
from cardproof.survey.statistics import Group, Summary, summary_of
from cardproof.survey.storage.database import Subject, format_of, make_room_for, transaction

_WINDOW: Final = 2048
_IN_RANGE: Final = "FROM results WHERE seed >= ? AND seed < ?"
_FORMAT_1_COLUMNS: Final = (
    *("seed", "verdict", "foundation_cards", "best_proved", "states", "seconds"),
    *("effort", "best_effort"),
)
_COLUMNS: Final = (
    *_FORMAT_1_COLUMNS,
    *("checked_at_most", "certified_at_most", "certify_effort", "best_certify_effort"),
)
_EFFORT_COLUMNS: Final = tuple(column for column in _COLUMNS if column.endswith("effort"))


class Store:
    """Each column has the name of a field of `Row`. One that the file lacks reads as NULL."""

    def __init__(self, connection: sqlite3.Connection, subject: Subject) -> None:
        self._connection, self.subject = connection, subject
        self._refresh()

    @property
    def records_checks(self) -> bool:
        return self._columns == _COLUMNS and self.subject.player is None

    @property
    def versions(self) -> set[str]:
        return {effort.version for effort in self._efforts.values()}

    def rows(self, seeds: range, condition: str = "1") -> Iterator[Row]:
        columns = self._columns
        for values in self._select(", ".join(columns), seeds, f"AND ({condition}) ORDER BY seed"):
            fields = dict(zip(columns, values, strict=True))
            fields["verdict"] = Verdict(fields["verdict"])
            fields["best_proved"] = bool(fields["best_proved"])
            for column in _EFFORT_COLUMNS:
                fields[column] = self._efforts.get(fields.get(column))
            yield Row(**fields)

    def count(self, seeds: range) -> int:
        (stored,) = self._select("count(*)", seeds).fetchone()
        return int(stored)

    def count_pending(self, seeds: range, job: Job) -> int:
        missing = seeds.stop - seeds.start - self.count(seeds)
        return missing + sum(1 for _ in self._improvable(seeds, job))

    def pending(self, seeds: range, job: Job) -> Iterator[int]:
        """The seeds that have no row, or one that this job may improve."""
        for start in seeds[::_WINDOW]:
            window = range(start, min(start + _WINDOW, seeds.stop))
            settled = {seed for (seed,) in self._select("seed", window)}
            settled.difference_update(self._improvable(window, job))
            yield from (seed for seed in window if seed not in settled)

    def save(self, rows: Sequence[Row], job: Job) -> Counter[Verdict]:
        """Merge in rows of different seeds, all or none. Returns the change in each count."""
        with transaction(self._connection):
            make_room_for(job, self._connection)
            self._refresh()
            old = {row.seed: row for row in self._rows_replaced_by(rows)}
            merged = [merge(old[row.seed], row) if row.seed in old else row for row in rows]
            self._write(merged)
            self._refresh()
        change = Counter(row.verdict for row in merged)
        change.subtract(row.verdict for row in old.values())
        return change

    def groups(self, seeds: range) -> list[Group]:
        # Added up here, since GROUP BY would sort every row in temporary files.
        totals: dict[tuple[Any, ...], tuple[int, float]] = {}
        columns = self._or_null(
            "seconds",
            "verdict",
            "foundation_cards",
            "best_proved",
            "checked_at_most",
            "certified_at_most",
        )
        for values in self._select(columns, seeds):
            deals, spent = totals.get(ending := values[1:], (0, 0.0))
            totals[ending] = deals + 1, spent + values[0]
        return [
            Group(Verdict(verdict), cards, bool(proved), deals, seconds, *bounds)
            for (verdict, cards, proved, *bounds), (deals, seconds) in totals.items()
        ]

    def summary(self, seeds: range) -> Summary:
        if not (groups := self.groups(seeds)):
            raise SurveyError(
                f"the survey holds no results for these {self.subject.numbering.noun}s"
            )
        found = self._select(f"DISTINCT {self._or_null(*_EFFORT_COLUMNS)}", seeds)
        used = {key for keys in found for key in keys}
        versions = {effort.version for key, effort in self._efforts.items() if key in used}
        rules, player, numbering = self.subject
        return summary_of(rules, tuple(sorted(versions)), groups, player, numbering)

    def _improvable(self, seeds: range, job: Job) -> Iterator[int]:
        return (
            row.seed for row in self.rows(seeds, "verdict != 'winnable'") if job.can_improve(row)
        )

    def _or_null(self, *columns: str) -> str:
        return ", ".join(column if column in self._columns else "NULL" for column in columns)

    def _select(self, columns: str, seeds: range, rest: str = "") -> sqlite3.Cursor:
        query = f"SELECT {columns} {_IN_RANGE} {rest}"
        return self._connection.execute(query, (seeds.start, seeds.stop))

    def _refresh(self) -> None:
        self._columns = _FORMAT_1_COLUMNS if format_of(self._connection) == 1 else _COLUMNS
        query = "SELECT id, version, time_limit, memory_limit FROM efforts"
        self._efforts = {key: Effort(*fields) for key, *fields in self._connection.execute(query)}

    def _rows_replaced_by(self, rows: Sequence[Row]) -> Iterator[Row]:
        for row in rows:
            if self.count(seeds := range(row.seed, row.seed + 1)):  # seldom, and cheaper to ask
                yield from self.rows(seeds)

    def _write(self, rows: list[Row]) -> None:
        ids = {effort: key for key, effort in self._efforts.items()}
        records = [
            [self._id_of(value, ids) if isinstance(value, Effort) else value for value in values]
            for values in map(attrgetter(*self._columns), rows)
        ]
        self._connection.executemany(
            f"INSERT OR REPLACE INTO results ({', '.join(self._columns)}) "
            f"VALUES ({', '.join('?' * len(self._columns))})",
            records,
        )

    def _id_of(self, effort: Effort, ids: dict[Effort, int]) -> int:
        if effort not in ids:
            ids[effort] = max(ids.values(), default=0) + 1
            insert = "INSERT INTO efforts VALUES (?, ?, ?, ?)"
            self._connection.execute(insert, (ids[effort], *effort))
        return ids[effort]
