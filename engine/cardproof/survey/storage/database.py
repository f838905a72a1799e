"""The survey file: its format, and opening it without harm to any other file."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Final, NamedTuple
from urllib.parse import quote

from cardproof._version import VERSION
from cardproof.canfield.rules import FIELDS, Rules, rule_fields, rules_from_fields
from cardproof.canfield.scopes import readable_by_first_release
from cardproof.display.canfield.words import short_name
from cardproof.errors import FileError, NeedsUpgradeError
from cardproof.files import SQLITE_MAGIC, FilePath, database_in_use, is_read_only, peek
from cardproof.survey.jobs.job import Job
from cardproof.survey.records import Numbering, Player

FORMAT_VERSION: Final = 4
_APPLICATION_ID: Final = b"CPsv"
_APPLICATION_ID_OFFSET: Final = 68
_LOCK_WAIT_SECONDS: Final = 1.0
_CACHE_KILOBYTES: Final = 256  # rows are visited in order, so more would go unused

_FORMAT_1: Final = (
    f"PRAGMA application_id = {int.from_bytes(_APPLICATION_ID)}",
    "PRAGMA user_version = 1",
    "CREATE TABLE survey (rules TEXT NOT NULL, rule_fields TEXT NOT NULL, version TEXT NOT NULL)",
    """CREATE TABLE efforts (
    id INTEGER PRIMARY KEY,
    version TEXT NOT NULL,
    time_limit REAL NOT NULL,
    memory_limit NUMERIC NOT NULL
)""",
    """CREATE TABLE results (
    seed INTEGER PRIMARY KEY,
    verdict TEXT NOT NULL CHECK (verdict = 'winnable' OR verdict = 'unwinnable'
        OR verdict = 'unknown'),
    foundation_cards INTEGER NOT NULL CHECK (foundation_cards BETWEEN 0 AND 52),
    best_proved INTEGER NOT NULL,
    states INTEGER NOT NULL,
    seconds REAL NOT NULL,
    effort INTEGER REFERENCES efforts,
    best_effort INTEGER REFERENCES efforts
)""",
)
_FROM_1_TO_2: Final = (
    "ALTER TABLE survey ADD player TEXT",
    "ALTER TABLE survey ADD player_effort INTEGER",
    "ALTER TABLE results ADD checked_at_most INTEGER",
    "ALTER TABLE results ADD certified_at_most INTEGER",
    "ALTER TABLE results ADD certify_effort INTEGER REFERENCES efforts",
    "ALTER TABLE results ADD best_certify_effort INTEGER REFERENCES efforts",
    "PRAGMA user_version = 2",
)
_FROM_2_TO_3: Final = ("ALTER TABLE survey ADD numbering TEXT", "PRAGMA user_version = 3")
_FROM_3_TO_4: Final = (
    "ALTER TABLE efforts ADD state_limit INTEGER",
    "CREATE TABLE evidence (seed INTEGER PRIMARY KEY, line TEXT, certificate BLOB)",
    "PRAGMA user_version = 4",
)
# SQLite lets a column hold a value of any type, and sorts all text after all numbers.
_TEXT_FOR_A_NUMBER: Final = (
    "SELECT 1 FROM results WHERE seconds >= ''",
    "SELECT 1 FROM efforts WHERE time_limit >= '' OR memory_limit >= ''",
    "SELECT 1 FROM efforts WHERE state_limit >= ''",  # from format 4
)
_UPGRADES: Final = _FROM_1_TO_2, _FROM_2_TO_3, _FROM_3_TO_4


class Subject(NamedTuple):
    """What a file is a survey of."""

    rules: Rules
    player: Player | None
    numbering: Numbering = Numbering.SEEDS


@contextmanager
def open_to_read(
    path: FilePath, *, is_known_whole: bool = False
) -> Iterator[tuple[sqlite3.Connection, Subject]]:
    with _connect(path, may_create=False) as connection:
        connection.execute("BEGIN")  # one snapshot for every query
        subject = _read_subject(connection, path)
        if not is_known_whole:
            _check_whole(connection, path)
        yield connection, subject


@contextmanager
def open_to_write(path: FilePath, job: Job) -> Iterator[sqlite3.Connection]:
    """Create or continue a survey, and keep every other process out of it."""
    with _connect(path, may_create=True) as connection:
        with transaction(connection):
            # Set once the lock is held: two surveys that start together would block each other.
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            if connection.execute("SELECT count(*) FROM sqlite_master").fetchone() == (0,):
                if is_read_only(path):
                    raise FileError(f"cannot write {path}: it is read-only")
                _create(connection, job)
            _check_subject(path, _read_subject(connection, path), job)
            _check_whole(connection, path)
        yield connection


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    with connection:
        connection.execute("BEGIN EXCLUSIVE")
        yield


def format_of(connection: sqlite3.Connection) -> int:
    (format_version,) = connection.execute("PRAGMA user_version").fetchone()
    return int(format_version)


def make_room_for(job: Job, connection: sqlite3.Connection) -> None:
    """Raise the format, within the caller's transaction, only if the job's results need it."""
    for statements in _UPGRADES[format_of(connection) - 1 : _format_for(job) - 1]:
        for statement in statements:
            connection.execute(statement)


def _format_for(job: Job) -> int:
    if job.keeps or job.effort.state_limit:
        return 4
    if job.numbering is not Numbering.SEEDS:
        return 3
    # Release 0.1.0 would call a file of format 1 damaged if it held a newer rule.
    return 2 if job.player or job.records_checks or not readable_by_first_release(job.rules) else 1


@contextmanager
def _connect(path: FilePath, *, may_create: bool) -> Iterator[sqlite3.Connection]:
    _check_header(path, may_create=may_create)
    # Even a reader may have to roll back the last write of a survey that was killed.
    address = _address(os.path.realpath(path), "rwc" if may_create else "rw")
    try:
        with (
            closing(
                sqlite3.connect(address, uri=True, isolation_level=None, timeout=_LOCK_WAIT_SECONDS)
            ) as connection,
            database_in_use(path),
        ):
            connection.execute(f"PRAGMA cache_size = -{_CACHE_KILOBYTES}")
            yield connection
    except sqlite3.Error as error:
        raise _explain(error, path) from error


def _address(path: str, mode: str) -> str:
    """Separators are escaped too: SQLite refuses a Windows share's server as the host of a URI."""
    return f"file:{quote(os.fsencode(path), safe='')}?mode={mode}"


def _check_whole(connection: sqlite3.Connection, path: FilePath) -> None:
    """SQLite reads the missing part of a last page as zeros, and need not notice."""
    (page_size,) = connection.execute("PRAGMA page_size").fetchone()
    is_cut = os.path.getsize(path) % page_size
    if is_cut or connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise _damaged(path)
    for query in _TEXT_FOR_A_NUMBER[: 3 if format_of(connection) >= 4 else 2]:
        if connection.execute(query).fetchone():
            raise _damaged(path)


def _check_header(path: FilePath, *, may_create: bool) -> None:
    """Refuse a foreign file before SQLite sees it, since merely opening one can change it."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise FileError(f"{path} is not a regular file, so it cannot hold a survey")
    try:
        header = peek(path, _APPLICATION_ID_OFFSET + len(_APPLICATION_ID))
    except OSError as error:
        is_new = isinstance(error, FileNotFoundError) and Path(path).parent.is_dir()
        if not (is_new and may_create):
            raise FileError(f"cannot open {path}: {error.strerror}") from error
        header = b""
    if header is None:  # it passed when it was opened
        return
    is_ours = header.startswith(SQLITE_MAGIC) and header[_APPLICATION_ID_OFFSET:] == _APPLICATION_ID
    if not is_ours and (header or not may_create):
        raise FileError(f"{path} is not a cardproof survey; it was left as it is")


def _create(connection: sqlite3.Connection, job: Job) -> None:
    for statement in _FORMAT_1:
        connection.execute(statement)
    fields = json.dumps(rule_fields(job.rules))
    connection.execute("INSERT INTO survey VALUES (?, ?, ?)", (job.rules.name, fields, VERSION))
    make_room_for(job, connection)
    if job.player:
        connection.execute("UPDATE survey SET player = ?, player_effort = ?", job.player)
    if job.numbering is not Numbering.SEEDS:
        connection.execute("UPDATE survey SET numbering = ?", (job.numbering.value,))


def _read_subject(connection: sqlite3.Connection, path: FilePath) -> Subject:
    if (format_version := format_of(connection)) > FORMAT_VERSION:
        raise NeedsUpgradeError(
            f"{path} has survey format {format_version}, and cardproof {VERSION} reads only up to "
            f"{FORMAT_VERSION}; upgrade cardproof"
        )
    if format_version < 1:
        raise _damaged(path)
    query = f"SELECT rule_fields, {'NULL' if format_version == 1 else 'player'} FROM survey"
    try:
        [(fields, name)] = connection.execute(query).fetchall()
        player = None
        if name is not None:
            player = Player(
                name, *connection.execute("SELECT player_effort FROM survey").fetchone()
            )
        numbering = Numbering.SEEDS
        if format_version >= 3:
            (stored,) = connection.execute("SELECT numbering FROM survey").fetchone()
            numbering = Numbering(Numbering.SEEDS if stored is None else stored)
        return Subject(rules_from_fields(json.loads(fields)), player, numbering)
    except NeedsUpgradeError as error:
        raise NeedsUpgradeError(f"{path}: {error}") from None
    except ValueError as error:
        raise _damaged(path) from error


def _check_subject(path: FilePath, stored: Subject, job: Job) -> None:
    if stored.numbering is not job.numbering:
        raise FileError(
            f"{path} holds {stored.numbering.noun}s, not {job.numbering.noun}s; use another file"
        )
    if stored.rules != job.rules:
        differences = ", ".join(
            f"{field}={value}"
            for field in FIELDS
            if (value := getattr(stored.rules, field)) != getattr(job.rules, field)
        )
        raise FileError(
            f"{path} was made under other rules ({short_name(stored.rules)}: {differences}); "
            "use those rules or another file"
        )
    if stored.player != job.player:
        held = f"the games of the {stored.player}" if stored.player else "the solver's verdicts"
        raise FileError(f"{path} holds {held}; use another file")


def _explain(error: sqlite3.Error, path: FilePath) -> FileError:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_BUSY:
            return _in_use(path)
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return _damaged(path)
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return FileError(
                f"cannot write {path}: {error}; make room, and the same command goes on from here"
            )
    return FileError(f"cannot use {path}: {error}")


def _in_use(path: FilePath) -> FileError:
    return FileError(f"{path} is in use by another survey or program; wait for it to finish")


def _damaged(path: FilePath) -> FileError:
    return FileError(f"{path} is a damaged survey; it was left as it is")
