"""A survey as CSV."""

import csv
from codecs import getwriter
from pathlib import Path
from typing import Final

from cardproof.display.canfield.words import rules_in_words
from cardproof.errors import FileError
from cardproof.files import FilePath, atomic_writer, check_output, is_same_file
from cardproof.solver import Verdict
from cardproof.survey.api import EVERY_SEED, open_store
from cardproof.survey.records import Numbering, Player, Row

_COLUMNS: Final = (
    *("verdict", "foundation_cards", "net", "best_proved", "states", "seconds"),
    *("version", "time_limit", "memory_limit", "rules"),
)
_CHECK_COLUMNS: Final = ("certified", "certified_at_most", "checked_at_most")
_GAME_COLUMNS: Final = (
    *("won", "foundation_cards", "net", "moves", "seconds"),
    *("player", "effort", "version", "rules"),
)


def write_csv(db: FilePath, path: FilePath, seeds: range = EVERY_SEED) -> None:
    """Write one line for each stored seed, in order. The path `"-"` is standard output."""
    check_destination(db, path)
    with open_store(db, seeds) as store, atomic_writer(path) as file:
        writer = csv.writer(getwriter("utf-8")(file), lineterminator="\n")
        if (rules := store.subject.rules.name) == "custom":
            rules = rules_in_words(store.subject.rules)
        key = "pysol" if store.subject.numbering is Numbering.PYSOL else "seed"
        if player := store.subject.player:
            writer.writerow((key, *_GAME_COLUMNS))
            writer.writerows(_game_cells(row, player, rules) for row in store.rows(seeds))
        else:
            columns: tuple[str, ...] = _COLUMNS
            if store.records_checks:
                columns += _CHECK_COLUMNS + (("state_limit",) if store.state_limits(seeds) else ())
            writer.writerow(header := (key, *columns))
            writer.writerows(_cells(row, rules)[: len(header)] for row in store.rows(seeds))


def _cells(row: Row, rules: str) -> tuple[object, ...]:
    return (
        *(row.seed, row.verdict, row.foundation_cards, row.net, int(row.best_proved)),
        *(row.states, f"{row.seconds:.6f}", *(row.effort or ("", "", "")), rules),
        *(int(row.certified), row.certified_at_most, row.checked_at_most),
        row.effort and row.effort.state_limit,
    )


def _game_cells(row: Row, player: Player, rules: str) -> tuple[object, ...]:
    return (
        *(row.seed, int(row.verdict is Verdict.WINNABLE), row.foundation_cards, row.net),
        *(row.states, f"{row.seconds:.6f}", *player, row.effort and row.effort.version, rules),
    )


def check_destination(db: FilePath, path: FilePath) -> None:
    """Refuse a path that an export cannot or must not write, before hours go into the survey."""
    check_output(path)
    database = Path(db)  # as a `Path`, even `-` names a file
    if is_same_file(path, database) or is_same_file(path, f"{database}-journal"):
        raise FileError(f"cannot write {path}: it is the survey's database")
