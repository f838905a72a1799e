"""The networks' files, and the training that writes them."""

import math
from array import array
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

import pytest

from cardproof import CardproofError
from cardproof.errors import NeedsUpgradeError
from cardproof.player import training, weights
from cardproof.player.calibration import fitted_line
from cardproof.player.kernel.learner import Learner
from cardproof.player.kernel.network import LOGIT, WHOLE
from cardproof.player.kernel.planner import ENDING_POSITIONS, Planner
from cardproof.player.scopes import family_of
from cardproof.player.training import COURSES
from cardproof.player.weights import FOLDER, Weights, decode, encode, path_of
from support.following import many_rules

VERSION_1 = (Path(__file__).parents[1] / "data" / "player-v1.weights").read_bytes()
VERSION_2 = (Path(__file__).parents[1] / "data" / "player-v2.weights").read_bytes()


def test_both_versions_are_read_and_the_second_is_written():
    meant = Weights(
        array("h", [1, -2, 10, 32767, -32768, 0]), (77, -300), -5, ((256, 0), (300, -9))
    )
    assert decode(VERSION_1) == decode(VERSION_2) == meant
    assert encode(meant) == VERSION_2


def test_a_later_version_asks_for_an_upgrade():
    with pytest.raises(NeedsUpgradeError, match="version 3"):
        decode(VERSION_1.replace(b"weights 1", b"weights 3"))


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
    families = {family_of(rules) for rules in many_rules(Random(0))}
    assert families == {course.family for course in COURSES}
    assert set(FOLDER.glob("*.weights")) == set(map(path_of, families))
    assert sum(path_of(family).stat().st_size for family in families) < 8_000_000
    assert min(course.first_seed for course in COURSES) >= 3_000_000_000


@pytest.mark.slow
def test_training_twice_writes_the_same_files(tmp_path):
    written = []
    for folder in tmp_path / "one", tmp_path / "other":
        folder.mkdir()
        for course in COURSES[:3]:
            short = replace(course, games=50, calibration_games=1)
            training.train(short, folder)
            training.calibrate(short, folder)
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


def test_the_calibration_finds_a_known_line():
    samples = [(x / 500, 1 / (1 + math.exp(-(1.5 * x / 500 + 0.75)))) for x in range(-2000, 2000)]
    assert fitted_line(samples) == pytest.approx((1.5 * LOGIT, 0.75 * LOGIT), abs=2)
    assert fitted_line([]) == (LOGIT, 0)


def test_the_shipped_networks_are_calibrated_where_a_course_says_so():
    calibrated = {course.family for course in COURSES if course.calibration_games}
    for course in COURSES:
        assert bool(weights.shipped(course.family)[1]) == (course.family in calibrated)
