"""The networks' files, and the training that writes them."""

import math
from array import array
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

import pytest

from cardproof import CardproofError
from cardproof.canfield import PRESETS, Rules, View, deal
from cardproof.canfield.rules import without_take_back
from cardproof.errors import NeedsUpgradeError
from cardproof.player import training, weights
from cardproof.player.calibration import fitted
from cardproof.player.estimates import STAGES, nearest
from cardproof.player.kernel.learner import Learner
from cardproof.player.kernel.network import LOGIT, WHOLE
from cardproof.player.kernel.planner import ENDING_POSITIONS, Planner
from cardproof.player.scopes import family_of
from cardproof.player.training import COURSES, FITTINGS, Fitting
from cardproof.player.weights import FOLDER, Calibration, Weights, decode, encode, path_of
from support.following import many_rules

VERSION_1 = (Path(__file__).parents[1] / "data" / "player-v1.weights").read_bytes()
VERSION_2 = (Path(__file__).parents[1] / "data" / "player-v2.weights").read_bytes()
VERSION_3 = (Path(__file__).parents[1] / "data" / "player-v3.weights").read_bytes()


def test_every_version_is_read_and_the_last_is_written():
    fits = (256, 0, 0, 0), (300, 0, 0, -9)
    table = array("h", [1, -2, 10, 32767, -32768, 0])
    meant = Weights(table, (77, -300), -5, (Calibration(Rules(), "all", fits, fits),))
    assert decode(VERSION_1) == decode(VERSION_2) == meant
    another = Calibration(PRESETS["classic"], "top", ((1, 2, 3, 4),), ((5, 6, 7, -8),))
    meant = replace(meant, calibrations=(*meant.calibrations, another))
    assert decode(VERSION_3) == meant and encode(meant) == VERSION_3


def test_a_later_version_asks_for_an_upgrade():
    with pytest.raises(NeedsUpgradeError, match="version 4"):
        decode(VERSION_1.replace(b"weights 1", b"weights 4"))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "not a file of weights"),
        (VERSION_1[:-1], "11 bytes where 12 are needed"),
        (VERSION_1.replace(b'"bias"', b'"base"'), "header is damaged"),
        (VERSION_1.replace(b"77", b"7.7"), "header is damaged"),
        (VERSION_1, "do not have the network's shape"),
    ],
)
def test_a_damaged_installation_is_named(content, words, tmp_path, monkeypatch):
    (tmp_path / "damaged").write_bytes(content)
    monkeypatch.setattr(weights, "path_of", lambda family: tmp_path / family)
    with pytest.raises(CardproofError, match=f"{words}.*reinstall"):
        weights.shipped("damaged")


def test_a_change_to_any_byte_is_refused_and_the_shipped_files_can_show_one():
    for at, bit in product(range(len(VERSION_2)), range(8)):
        with pytest.raises(CardproofError):
            decode(VERSION_2[:at] + bytes([VERSION_2[at] ^ 1 << bit]) + VERSION_2[at + 1 :])
    for path in FOLDER.glob("*.weights"):
        content = path.read_bytes()
        with pytest.raises(CardproofError, match="it is damaged"):
            decode(content[:9000] + Random(0).randbytes(4096) + content[13096:])


def test_every_rule_set_has_a_network_that_training_makes():
    families = {family_of(it, sees) for it in many_rules(Random(0)) for sees in ("all", "top")}
    assert families == {course.family for course in COURSES}
    assert set(FOLDER.glob("*.weights")) == set(map(path_of, families))
    assert sum(path_of(family).stat().st_size for family in families) < 10_000_000
    assert min(course.first_seed for course in COURSES) >= 3_000_000_000


@pytest.mark.slow
def test_training_twice_writes_the_same_files(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "FITTINGS", [Fitting(PRESETS["solvitaire"], 1)])
    written = []
    for folder in tmp_path / "one", tmp_path / "other":
        folder.mkdir()
        for course in COURSES[:3]:
            short = replace(course, games=50)
            training.train(short, folder)
            training.calibrate(short.family, folder)
        written.append([path_of(course.family, folder).read_bytes() for course in COURSES[1:3]])
    assert written[0] == written[1] and written[0][0] != written[0][1]


@pytest.mark.slow
def test_a_little_training_pays():
    course = replace(COURSES[4], games=3000)

    def cards_a_game(weights):
        planner = Planner(weights.network(), ENDING_POSITIONS)
        planner.board.set_rules(course.favourites[0])
        idle = Learner(planner, persistence=0, luck_removed=0, replays=0, experience=1)
        return idle.learn_from(1, 1000, 50, 0) / WHOLE / 1000

    before, after = training.untrained(1, -3 * LOGIT), training.trained(course, None, len)
    assert cards_a_game(after) > cards_a_game(before) + 0.5


def test_the_calibration_finds_known_weights():
    rng, meant = Random(0), (1.5, -0.5, 0.25, 0.75)
    samples = []
    for _ in range(4000):
        signs = (*(rng.randint(-3 * LOGIT, 3 * LOGIT) for _ in range(3)), LOGIT)
        log_odds = sum(weight * sign for weight, sign in zip(meant, signs, strict=True)) / LOGIT
        samples.append((signs, 1 / (1 + math.exp(-log_odds))))
    assert fitted(samples) == pytest.approx([weight * LOGIT for weight in meant], abs=3)
    assert fitted([]) == (LOGIT, 0, 0, 0)


def test_every_preset_has_a_calibration_of_its_own():
    assert {fitting.rules for fitting in FITTINGS} >= set(map(without_take_back, PRESETS.values()))
    for rules, _, sees in FITTINGS:
        view = View.of(deal(seed=1, rules=rules), sees=sees)
        found = nearest(weights.shipped(family_of(rules, sees))[1], view)
        assert (found.rules, found.sees) == (rules, sees)
        assert len(found.money) == len(found.win) == len(STAGES)
