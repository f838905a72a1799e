"""Trains the networks by self-play: `make train`. Every run writes the same files."""

import argparse
import random
from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import cycle, product
from pathlib import Path
from typing import Final

from cardproof.canfield.rules import FIELD_VALUES, PRESETS, Rules
from cardproof.canfield.transition import PACK_PRICE, PAY_PER_CARD
from cardproof.files import atomic_writer
from cardproof.player.calibration import calibrated
from cardproof.player.kernel.features import ROWS
from cardproof.player.kernel.learner import Learner
from cardproof.player.kernel.network import LOGIT, OUTPUT_ONE, TABLE_ONE, UNITS, WHOLE
from cardproof.player.kernel.planner import ENDING_POSITIONS, PATIENCE, Planner
from cardproof.player.weights import FOLDER, Weights, decode, encode, family_of, path_of

FIRST_SEED: Final = 3_000_000_000

_SEEDS_FOR_EACH: Final = 100_000_000
_BATCH: Final = 25
_REPORTS: Final = 10
_FIRST_RATE, _LAST_RATE = 0.2, 0.03


@dataclass(frozen=True, slots=True)
class Course:
    family: str
    games: int
    favourites: tuple[Rules, ...] = ()
    """A batch is played under each of these, then one under another of the family's rules."""
    starts_from: str | None = None
    limit: int = 100
    calibration_games: int = 0

    def rules(self) -> Iterator[Rules]:
        values = product(*FIELD_VALUES.values())
        every = (Rules(**dict(zip(FIELD_VALUES, each, strict=True))) for each in values)  # type: ignore[arg-type]
        for other in cycle(each for each in every if family_of(each) == self.family):
            yield from (*self.favourites, other)


def _presets(names: str) -> tuple[Rules, ...]:
    return tuple(PRESETS[name] for name in names.split())


COURSES: Final = (
    Course("draw3-redeals", 120_000, _presets("antic " * 6), calibration_games=1000),
    Course(
        "draw3-autofill",
        150_000,
        _presets("solvitaire " * 4 + "pysol"),
        starts_from="draw3-redeals",
        calibration_games=1000,
    ),
    Course("draw1-redeals", 5_000, starts_from="draw3-redeals", calibration_games=200),
    Course("draw1-one-pass", 900_000, _presets("antic-draw1 " * 8)),
    Course("draw3-one-pass", 100_000, starts_from="draw1-one-pass"),
)


def untrained(seed: int, bias: int) -> Weights:
    draw = random.Random(seed).random
    table = array("h", (int(0.04 * TABLE_ONE * (draw() - 0.5)) for _ in range(ROWS * UNITS)))
    output = tuple(int(0.15 * OUTPUT_ONE) * (-1) ** unit for unit in range(UNITS))
    return Weights(table, output, bias)


def trained(
    course: Course, seed: int, earlier: Weights | None, report: Callable[[str], object]
) -> Weights:
    schedule = course.rules()
    redeals = next(course.rules()).passes is None
    start = earlier or untrained(seed, 0 if redeals else -3 * LOGIT)
    network = start.network()
    planner = Planner(network, max(ENDING_POSITIONS, PATIENCE * course.limit))
    learner = Learner(
        planner,
        limit=course.limit,
        persistence=0.4 if redeals else 0.7,
        luck_removed=0.8 if redeals else 0,
        replays=3 if redeals else 1,
        experience=10 if earlier else 0.3,
    )
    total = games = 0
    for played in range(0, course.games, _BATCH):
        rate = _FIRST_RATE + (_LAST_RATE - _FIRST_RATE) * played / course.games
        planner.board.set_rules(next(schedule))
        total, games = total + learner.learn_from(seed + played, _BATCH, rate), games + _BATCH
        if games >= course.games / _REPORTS:
            net = PAY_PER_CARD * total / WHOLE / games - PACK_PRICE
            report(f"{course.family}: {played + _BATCH:,} games, lately ${net:+.2f} each")
            total = games = 0
    return Weights(array("h", network.table), tuple(network.output), network.bias)


def train(folder: Path, families: list[str]) -> None:
    """Train the named families, or all. One that starts from another reads it from the folder."""
    for number, course in enumerate(COURSES):
        if families and course.family not in families:
            continue
        seed = FIRST_SEED + number * _SEEDS_FOR_EACH
        earlier = None
        if course.starts_from:
            earlier = decode(path_of(course.starts_from, folder).read_bytes())
        weights = trained(course, seed, earlier, lambda line: print(line, flush=True))
        seeds = range(seed + course.games, seed + course.games + course.calibration_games)
        if seeds:
            weights = calibrated(weights, zip(seeds, course.rules(), strict=False))
        with atomic_writer(path_of(course.family, folder)) as file:
            file.write(encode(weights))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    names = [course.family for course in COURSES]
    parser.add_argument("--only", action="append", choices=names, default=[])
    parser.add_argument("--folder", type=Path, default=FOLDER)
    arguments = parser.parse_args()
    train(arguments.folder, arguments.only)
