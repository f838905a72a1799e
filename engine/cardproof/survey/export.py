"""A survey as CSV."""

import csv
import os
from codecs import getwriter
from pathlib import Path
from typing import Final

from cardproof.errors import FileError
from cardproof.files import FilePath, atomic_writer
from cardproof.survey.api import EVERY_SEED, rows

_COLUMNS: Final = (
    *("seed", "verdict", "foundation_cards", "net", "best_proved", "states", "seconds"),
    *("version", "time_limit", "memory_limit"),
)


def write_csv(db: FilePath, path: FilePath, seeds: range = EVERY_SEED) -> None:
    """Write one line for each stored seed, in order."""
    check_destination(db, path)
    with atomic_writer(path) as file:
        writer = csv.writer(getwriter("utf-8")(file), lineterminator="\n")
        writer.writerow(_COLUMNS)
        writer.writerows(
            (
                *(row.seed, row.verdict, row.foundation_cards, row.net, int(row.best_proved)),
                *(row.states, f"{row.seconds:.6f}", *(row.effort or ("", "", ""))),
            )
            for row in rows(db, seeds)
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
