"""A survey as CSV."""

import csv
import os
from codecs import getwriter
from pathlib import Path
from typing import Final

from cardproof.errors import FileError
from cardproof.files import FilePath, atomic_writer
from cardproof.survey.api import EVERY_SEED, open_store
from cardproof.survey.records import Row

_COLUMNS: Final = (
    *("seed", "verdict", "foundation_cards", "net", "best_proved", "states", "seconds"),
    *("version", "time_limit", "memory_limit"),
)
_CHECK_COLUMNS: Final = ("certified", "certified_at_most", "checked_at_most")


def write_csv(db: FilePath, path: FilePath, seeds: range = EVERY_SEED) -> None:
    """Write one line for each stored seed, in order."""
    check_destination(db, path)
    with open_store(db, seeds) as store, atomic_writer(path) as file:
        columns = _COLUMNS + _CHECK_COLUMNS if store.records_checks else _COLUMNS
        writer = csv.writer(getwriter("utf-8")(file), lineterminator="\n")
        writer.writerow(columns)
        writer.writerows(_cells(row)[: len(columns)] for row in store.rows(seeds))


def _cells(row: Row) -> tuple[object, ...]:
    return (
        *(row.seed, row.verdict, row.foundation_cards, row.net, int(row.best_proved)),
        *(row.states, f"{row.seconds:.6f}", *(row.effort or ("", "", ""))),
        *(int(row.certified), row.certified_at_most, row.checked_at_most),
    )


def check_destination(db: FilePath, path: FilePath) -> None:
    """Refuse a path that an export cannot or must not write, before hours go into the survey."""
    target = Path(os.path.realpath(path))
    if target == Path(os.path.realpath(db)):
        raise FileError(f"cannot write {path}: it is the survey's database")
    if os.path.isdir(target):
        raise FileError(f"cannot write {path}: it is a folder")
    if not os.path.exists(path) and not os.path.isdir(target.parent):
        raise FileError(f"cannot write {path}: its folder does not exist")
