"""The rows of an open survey. No query holds more than a window of seeds in memory."""

import sqlite3
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Any, Final

from cardproof.solver import Verdict
from cardproof.survey.jobs.job import Job
from cardproof.survey.records import Effort, Kept, Row, SurveyError, merge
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
_HAS_ITS_EVIDENCE: Final = """EXISTS (SELECT 1 FROM evidence WHERE evidence.seed = results.seed
    AND line NOT NULL AND (certificate NOT NULL OR certified_at_most IS NULL))"""
_NOTHING_KEPT: Final[Mapping[int, Kept]] = {}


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

    @property
    def holds_evidence(self) -> bool:
        query = "SELECT 1 FROM evidence LIMIT 1"
        return self._format >= 4 and self._connection.execute(query).fetchone() is not None

    def has_any(self, seeds: range, column: str) -> bool:
        return self._select("1", seeds, f"AND {column} NOT NULL").fetchone() is not None

    def state_limits(self, seeds: range) -> set[int]:
        used = self._efforts_used(seeds) if self._format >= 4 else ()
        return {each.state_limit for each in used if each.state_limit}

    def seeds(self, within: range) -> Iterator[int]:
        return (seed for (seed,) in self._select("seed", within, "ORDER BY seed"))

    def seeds_of_lost_rows(self, within: range) -> Iterator[int]:
        """Those whose evidence is still there."""
        query = """SELECT seed FROM evidence WHERE seed >= ? AND seed < ?
            AND seed NOT IN (SELECT seed FROM results) ORDER BY seed"""
        if self._format >= 4:
            found = self._connection.execute(query, (within.start, within.stop))
            yield from (seed for (seed,) in found)

    def span(self, seeds: range) -> range:
        """From the lowest of those that are stored to the highest."""
        lowest, highest = self._select("min(seed), max(seed)", seeds).fetchone()
        if lowest is None:
            raise self._has_no_results()
        return range(lowest, highest + 1)

    def kept(self, seed: int) -> Kept:
        # The file may have been edited, and SQLite lets a column hold a value of any type.
        query = "SELECT CAST(line AS BLOB), CAST(certificate AS BLOB) FROM evidence WHERE seed = ?"
        found = self._connection.execute(query, (seed,)).fetchone() if self._format >= 4 else None
        line, certificate = found or (None, None)
        return Kept(None if line is None else line.decode(errors="replace"), certificate)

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

    def save(
        self, rows: Sequence[Row], job: Job, evidence: Mapping[int, Kept] = _NOTHING_KEPT
    ) -> Counter[Verdict]:
        """Merge in rows of different seeds, all or none. Returns the change in each count."""
        with transaction(self._connection):
            make_room_for(job, self._connection)
            self._refresh()
            old = {row.seed: row for row in self._rows_replaced_by(rows)}
            merged = [merge(old[row.seed], row) if row.seed in old else row for row in rows]
            self._write(merged)
            for row, stored in zip(rows, merged, strict=True) if evidence else ():
                self._keep(evidence.get(row.seed, Kept()), row, stored)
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
            raise self._has_no_results()
        versions = {effort.version for effort in self._efforts_used(seeds)}
        rules, player, numbering = self.subject
        return summary_of(rules, tuple(sorted(versions)), groups, player, numbering)

    def _has_no_results(self) -> SurveyError:
        return SurveyError(f"the survey holds no results for these {self.subject.numbering.noun}s")

    def _efforts_used(self, seeds: range) -> list[Effort]:
        found = self._select(f"DISTINCT {self._or_null(*_EFFORT_COLUMNS)}", seeds)
        used = {key for keys in found for key in keys}
        return [effort for key, effort in self._efforts.items() if key in used]

    def _improvable(self, seeds: range, job: Job) -> Iterator[int]:
        is_whole = "1" if not job.keeps else _HAS_ITS_EVIDENCE if self._format >= 4 else "0"
        yield from (seed for (seed,) in self._select("seed", seeds, f"AND NOT {is_whole}"))
        undecided = self.rows(seeds, f"verdict != 'winnable' AND {is_whole}")
        yield from (row.seed for row in undecided if job.can_improve(row))

    def _or_null(self, *columns: str) -> str:
        return ", ".join(column if column in self._columns else "NULL" for column in columns)

    def _select(self, columns: str, seeds: range, rest: str = "") -> sqlite3.Cursor:
        query = f"SELECT {columns} {_IN_RANGE} {rest}"
        return self._connection.execute(query, (seeds.start, seeds.stop))

    def _refresh(self) -> None:
        self._format = format_of(self._connection)
        self._columns = _FORMAT_1_COLUMNS if self._format == 1 else _COLUMNS
        states = "state_limit" if self._format >= 4 else "NULL"
        query = f"SELECT id, {states}, version, time_limit, memory_limit FROM efforts"
        self._efforts = {
            key: Effort(*fields).with_state_limit(state_limit)
            for key, state_limit, *fields in self._connection.execute(query)
        }

    def _rows_replaced_by(self, rows: Sequence[Row]) -> Iterator[Row]:
        for row in rows:
            if self.count(seeds := range(row.seed, row.seed + 1)):  # seldom, and cheaper to ask
                yield from self.rows(seeds)

    def _write(self, rows: list[Row]) -> None:
        ids = {(effort, effort.state_limit): key for key, effort in self._efforts.items()}
        records = [
            [self._id_of(value, ids) if isinstance(value, Effort) else value for value in values]
            for values in map(attrgetter(*self._columns), rows)
        ]
        self._connection.executemany(
            f"INSERT OR REPLACE INTO results ({', '.join(self._columns)}) "
            f"VALUES ({', '.join('?' * len(self._columns))})",
            records,
        )

    def _id_of(self, effort: Effort, ids: dict[tuple[Effort, int | None], int]) -> int:
        key = effort, effort.state_limit
        if key not in ids:
            ids[key] = max(ids.values(), default=0) + 1
            values = (ids[key], *effort, effort.state_limit)[: 5 if self._format >= 4 else 4]
            places = ", ".join("?" * len(values))
            self._connection.execute(f"INSERT INTO efforts VALUES ({places})", values)
        return ids[key]

    def _keep(self, new: Kept, attempt: Row, stored: Row) -> None:
        """An attempt's evidence replaces the older wherever it is as good as the stored row."""
        old = self.kept(stored.seed)
        is_best = new.line is not None and attempt.foundation_cards == stored.foundation_cards
        is_tightest = attempt.certified_at_most == stored.certified_at_most
        line = new.line if is_best else old.line
        certificate = (new.certificate if is_tightest else None) or old.certificate
        self._connection.execute(
            "INSERT OR REPLACE INTO evidence VALUES (?, ?, ?)",
            (stored.seed, line, certificate or new.certificate),
        )
