"""Trains the networks by self-play: `make train`. Every run writes the same files."""

import random
from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any, Final, NamedTuple

import click

from cardproof.canfield.rules import PRESETS, Rules
from cardproof.canfield.scopes import FIRST_RELEASE, SECOND_RELEASE, rule_sets_in
from cardproof.canfield.transition import PACK_PRICE, PAY_PER_CARD
from cardproof.canfield.view import Sees
from cardproof.files import atomic_writer
from cardproof.player.calibration import calibration_from, samples_of
from cardproof.player.choosing import TOLL
from cardproof.player.kernel.features import MORE_ROWS, ROWS
from cardproof.player.kernel.learner import Learner
from cardproof.player.kernel.network import LOGIT, OUTPUT_ONE, TABLE_ONE, UNITS, WHOLE
from cardproof.player.kernel.planner import ENDING_POSITIONS, PATIENCE, Planner
from cardproof.player.scopes import FAMILIES, family_of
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
    toll: int = 0
    """The planner's, on a long ending."""


_QUICK: Final = Method(
    limits=(30, 130), rates=(0.25, 0.015), persistence=0.5, luck_removed=0.8, replays=2, dives=False
)
_THOROUGH: Final = Method(
    limits=(80, 150), rates=(0.15, 0.012), persistence=0.4, luck_removed=0.8, replays=2
)
_FINE: Final = Method(
    limits=(150, 250), rates=(0.07, 0.007), persistence=0.4, luck_removed=0.8, replays=2
)
_SHORT_WINS: Final = replace(_FINE, limits=(120, 200), rates=(0.1, 0.005), toll=TOLL)
_TOP_CARDS: Final = replace(_THOROUGH, rates=(0.15, 0.008), persistence=0.6)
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
    sees: Sees = "all"
    is_relative: bool = False
    """The network has `MORE_ROWS`, and its family is too large to go through in order."""

    def rules(self) -> Iterator[Rules]:
        in_order = cycle(rule_sets_in(FIRST_RELEASE))
        for other in _sampled_rules(self.first_seed) if self.is_relative else in_order:
            if family_of(other, self.sees).startswith(
                self.family
            ):  # with any that branches off later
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
    ),
    Course(
        "draw3-autofill",
        3_600_000_000,
        100_000,
        _FINE,
        _presets("solvitaire " * 12 + "pysol"),
        starts_from="draw3-autofill",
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
        is_relative=True,
    ),
    Course(
        "build-suit",
        3_800_000_000,
        30_000,
        _FEW_PASSES,
        _presets("storehouse " * 2),
        starts_from="counted-passes",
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
    Course(
        "draw3-redeals",
        3_950_000_000,
        160_000,
        _SHORT_WINS,
        _presets("antic " * 19),
        starts_from="draw3-redeals",
    ),
    Course(
        "top-redeals",
        3_960_000_000,
        50_000,
        replace(_TOP_CARDS, toll=TOLL),
        _presets("antic " * 19),
        starts_from="draw3-redeals",
        sees="top",
    ),
    Course(
        "top-autofill",
        3_970_000_000,
        60_000,
        _TOP_CARDS,
        _presets("solvitaire classic pysol " * 4),
        starts_from="draw3-autofill",
        sees="top",
    ),
)


class Fitting(NamedTuple):
    """The games to which the estimates under some rules are fitted."""

    rules: Rules
    games: int
    sees: Sees = "all"


_FIRST_FITTING_SEED: Final = 4_000_000_000
FITTINGS: Final = (
    Fitting(PRESETS["antic"], 3000),
    Fitting(PRESETS["antic"], 400, "top"),
    Fitting(PRESETS["superior"], 200),
    Fitting(PRESETS["solvitaire"], 1500),
    Fitting(PRESETS["solvitaire"], 500, "top"),
    Fitting(PRESETS["solvitaire-strict"], 400),
    Fitting(PRESETS["classic"], 500),
    Fitting(PRESETS["classic"], 400, "top"),
    Fitting(PRESETS["pysol"], 400),
    Fitting(Rules(draw=1), 40),
    Fitting(Rules(passes=1), 1500),
    Fitting(PRESETS["antic-draw1"], 3000),
    Fitting(PRESETS["casino"], 3000),
    Fitting(PRESETS["rainfall"], 600),
    Fitting(PRESETS["storehouse"], 1000),
    Fitting(PRESETS["rainbow"], 800),
    Fitting(PRESETS["chameleon"], 1000),
    Fitting(PRESETS["any-run"], 400),
    Fitting(PRESETS["kansas"], 1000),
    Fitting(PRESETS["straight-up"], 1000),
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
    planner.dives, planner.toll = method.dives, method.toll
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
        planner.board.sees_top = course.sees == "top"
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


def calibrate(family: str, folder: Path) -> None:
    weights, calibrations = _read(family, folder), []
    for rules, games, sees in FITTINGS:
        if family_of(rules, sees) == family:
            seeds = range(_FIRST_FITTING_SEED, _FIRST_FITTING_SEED + games)
            samples = samples_of(weights.network(), rules, sees, seeds)
            calibrations.append(calibration_from(samples, rules, sees))
    _write(family, folder, replace(weights, calibrations=tuple(calibrations)))


def _read(family: str, folder: Path) -> Weights:
    return decode(path_of(family, folder).read_bytes())


def _write(family: str, folder: Path, weights: Weights) -> None:
    with atomic_writer(path_of(family, folder)) as file:
        file.write(encode(weights))


@click.command()
@click.option("--family", type=click.Choice(FAMILIES), multiple=True)
@click.option("--step", type=click.Choice(["train", "calibrate"]), help="Do only this one.")
@click.option("--folder", type=click.Path(exists=True, file_okay=False), default=FOLDER)
def main(family: tuple[str, ...], step: str | None, folder: str) -> None:
    """Train the networks, or those of some families, and then calibrate their estimates."""
    families = family or FAMILIES
    for course in COURSES:
        if step != "calibrate" and course.family in families:
            train(course, Path(folder))
    for name in families if step != "train" else ():
        calibrate(name, Path(folder))


if __name__ == "__main__":
    main()
