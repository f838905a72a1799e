"""Trains the networks by self-play: `make train`. Every run writes the same files."""

import random
from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any, Final

import click

from cardproof.canfield.rules import PRESETS, Rules
from cardproof.canfield.scopes import FIRST_RELEASE, SECOND_RELEASE, rule_sets_in
from cardproof.canfield.transition import PACK_PRICE, PAY_PER_CARD
from cardproof.files import atomic_writer
from cardproof.player.calibration import calibrated
from cardproof.player.kernel.features import MORE_ROWS, ROWS
from cardproof.player.kernel.learner import Learner
from cardproof.player.kernel.network import LOGIT, OUTPUT_ONE, TABLE_ONE, UNITS, WHOLE
from cardproof.player.kernel.planner import ENDING_POSITIONS, PATIENCE, Planner
from cardproof.player.scopes import family_of
from cardproof.player.weights import FOLDER, Weights, decode, encode, path_of

_BATCH: Final = 25
_REPORTS: Final = 10
_ROUNDING: Final = 16  # of a weight, so that the file packs small


@dataclass(frozen=True, slots=True, kw_only=True)
class Method:
    """How to learn. The limit of a plan and the rate go from their first value to their second."""

    limits: tuple[int, int]
    rates: tuple[float, float]
    persistence: float
    luck_removed: float
    replays: int
    dives: bool = True
    """Whether an ending is searched for wins that take hundreds of moves."""


_QUICK: Final = Method(
    limits=(30, 130), rates=(0.25, 0.015), persistence=0.5, luck_removed=0.8, replays=2, dives=False
)
_THOROUGH: Final = Method(
    limits=(80, 150), rates=(0.15, 0.012), persistence=0.4, luck_removed=0.8, replays=2
)
_FINE: Final = Method(
    limits=(150, 250), rates=(0.07, 0.007), persistence=0.4, luck_removed=0.8, replays=2
)
_ONE_PASS: Final = Method(
    limits=(100, 100), rates=(0.2, 0.02), persistence=0.7, luck_removed=0, replays=1
)
_FEW_PASSES: Final = Method(
    limits=(30, 50), rates=(0.2, 0.02), persistence=0.7, luck_removed=0.8, replays=1
)
_ANY_SUIT: Final = Method(
    limits=(30, 50), rates=(0.2, 0.02), persistence=0.7, luck_removed=0, replays=1
)


@dataclass(frozen=True, slots=True)
class Course:
    family: str
    first_seed: int
    games: int
    method: Method
    favourites: tuple[Rules, ...] = ()
    """A batch is played under each of these, then one under another of the family's rules."""
    starts_from: str | None = None
    calibration_games: int = 0

    is_relative: bool = False
    """The network has `MORE_ROWS`, and its family is too large to go through in order."""

    def rules(self) -> Iterator[Rules]:
        in_order = cycle(rule_sets_in(FIRST_RELEASE))
        for other in _sampled_rules(self.first_seed) if self.is_relative else in_order:
            if family_of(other).startswith(self.family):  # with any that branches off later
                yield from (*self.favourites, other)


def _sampled_rules(seed: int) -> Iterator[Rules]:
    draw = random.Random(seed).random
    values = {**SECOND_RELEASE, "passes": (1, 2, 3, 5, None), "fixed_base": (None, None, 1)}
    while True:
        fields: dict[str, Any] = {
            name: each[int(draw() * len(each))] for name, each in values.items()
        }
        yield Rules(**fields)


def _presets(names: str) -> tuple[Rules, ...]:
    return tuple(PRESETS[name] for name in names.split())


COURSES: Final = (
    Course("draw3-redeals", 3_000_000_000, 220_000, _QUICK, _presets("antic " * 6)),
    Course(
        "draw3-redeals",
        3_050_000_000,
        80_000,
        _THOROUGH,
        _presets("antic " * 19),
        starts_from="draw3-redeals",
    ),
    Course(
        "draw3-autofill",
        3_100_000_000,
        70_000,
        _THOROUGH,
        _presets("solvitaire " * 8 + "pysol"),
        starts_from="draw3-redeals",
    ),
    Course(
        "draw1-redeals",
        3_200_000_000,
        3_000,
        _THOROUGH,
        starts_from="draw3-redeals",
        calibration_games=48,
    ),
    Course("draw1-one-pass", 3_300_000_000, 350_000, _ONE_PASS, _presets("antic-draw1 " * 12)),
    Course("draw3-one-pass", 3_400_000_000, 40_000, _ONE_PASS, starts_from="draw1-one-pass"),
    Course(
        "draw3-redeals",
        3_500_000_000,
        80_000,
        _FINE,
        _presets("antic " * 19),
        starts_from="draw3-redeals",
        calibration_games=300,
    ),
    Course(
        "draw3-autofill",
        3_600_000_000,
        100_000,
        _FINE,
        _presets("solvitaire " * 12 + "pysol"),
        starts_from="draw3-autofill",
        calibration_games=300,
    ),
    Course(
        "draw1-one-pass-autofill",
        3_650_000_000,
        80_000,
        replace(_ONE_PASS, rates=(0.15, 0.015)),
        _presets("casino " * 12),
        starts_from="draw1-one-pass",
    ),
    Course(
        "counted-passes",
        3_700_000_000,
        110_000,
        _FEW_PASSES,
        _presets("rainfall " * 7),
        starts_from="draw1-one-pass",
        calibration_games=300,
        is_relative=True,
    ),
    Course(
        "build-suit",
        3_800_000_000,
        30_000,
        _FEW_PASSES,
        _presets("storehouse " * 2),
        starts_from="counted-passes",
        calibration_games=300,
        is_relative=True,
    ),
    Course(
        "build-any",
        3_900_000_000,
        220_000,
        _ANY_SUIT,
        _presets("rainbow chameleon " * 6),
        starts_from="counted-passes",
        is_relative=True,
    ),
)


def untrained(seed: int, bias: int) -> Weights:
    draw = random.Random(seed).random
    table = array("h", (int(0.04 * TABLE_ONE * (draw() - 0.5)) for _ in range(ROWS * UNITS)))
    output = tuple(int(0.15 * OUTPUT_ONE) * (-1) ** unit for unit in range(UNITS))
    return Weights(table, output, bias)


def trained(course: Course, earlier: Weights | None, report: Callable[[str], object]) -> Weights:
    seed, schedule, method = course.first_seed, course.rules(), course.method
    (first_limit, last_limit), (first_rate, last_rate) = method.limits, method.rates
    redeals = next(course.rules()).passes is None
    start = earlier or untrained(seed, 0 if redeals else -3 * LOGIT)
    if course.is_relative:
        start = _widened(start)
    network = start.network()
    planner = Planner(network, max(ENDING_POSITIONS, PATIENCE * last_limit))
    planner.dives = method.dives
    learner = Learner(
        planner,
        persistence=method.persistence,
        luck_removed=method.luck_removed,
        replays=method.replays,
        experience=10 if earlier and not course.is_relative else 0.3,
    )
    total = games = 0
    for played in range(0, course.games, _BATCH):
        rate = first_rate + (last_rate - first_rate) * played / course.games
        limit = first_limit + (last_limit - first_limit) * played // course.games
        planner.board.set_rules(next(schedule))
        total += learner.learn_from(seed + played, _BATCH, limit, rate)
        games += _BATCH
        if games >= course.games / _REPORTS:
            net = PAY_PER_CARD * total / WHOLE / games - PACK_PRICE
            report(f"{course.family}: {played + _BATCH:,} games, lately ${net:+.2f} each")
            total = games = 0
    step = _ROUNDING if course.is_relative else 1
    table = array("h", ((weight + step // 2) // step * step for weight in network.table))
    return Weights(table, tuple(network.output), network.bias)


def _widened(weights: Weights) -> Weights:
    """With any of `MORE_ROWS` that it lacks, as zeros."""
    missing = (ROWS + MORE_ROWS) * UNITS - len(weights.table)
    return replace(weights, table=weights.table + array("h", [0]) * missing)


def train(course: Course, folder: Path) -> None:
    earlier = _read(course.starts_from, folder) if course.starts_from else None
    _write(course.family, folder, trained(course, earlier, partial(print, flush=True)))


def calibrate(course: Course, folder: Path) -> None:
    first = course.first_seed + course.games
    if seeds := range(first, first + course.calibration_games):
        deals = zip(seeds, course.rules(), strict=False)
        _write(course.family, folder, calibrated(_read(course.family, folder), deals))


def _read(family: str, folder: Path) -> Weights:
    return decode(path_of(family, folder).read_bytes())


def _write(family: str, folder: Path, weights: Weights) -> None:
    with atomic_writer(path_of(family, folder)) as file:
        file.write(encode(weights))


@click.command()
@click.option("--family", type=click.Choice([course.family for course in COURSES]), multiple=True)
@click.option("--step", type=click.Choice(["train", "calibrate"]), help="Do only this one.")
@click.option("--folder", type=click.Path(exists=True, file_okay=False), default=FOLDER)
def main(family: tuple[str, ...], step: str | None, folder: str) -> None:
    """Train the networks, or those of some families, and then calibrate their estimates."""
    for work in train, calibrate:
        for course in COURSES:
            if step in (None, work.__name__) and (not family or course.family in family):
                work(course, Path(folder))


if __name__ == "__main__":
    main()
