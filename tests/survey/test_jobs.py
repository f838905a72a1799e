"""A job of the tests' own gets all that the solver's has."""

import csv
from statistics import fmean

import pytest

from cardproof import CardproofError, survey
from cardproof.survey.statistics import wilson
from survey.hasty_player import hasty_cards, survey_by_hasty_player


def test_a_player_is_stored_summed_up_and_exported(db, tmp_path):
    seeds = range(1, 13)
    summary = survey_by_hasty_player(db, seeds)
    nets = [5 * hasty_cards(seed) - 50 for seed in seeds]
    assert len(set(nets)) > 1
    assert summary == survey.summarize(db)
    assert (summary.player, summary.interval) == ("hasty", wilson(0, 12))
    assert summary.mean_net == pytest.approx((fmean(nets), fmean(nets)))
    survey.write_csv(db, tmp_path / "out.csv")
    lines = csv.DictReader((tmp_path / "out.csv").read_text().splitlines())
    assert [int(line["net"]) for line in lines] == nets


def test_a_player_goes_on_and_repeats_no_lost_game(db):
    survey_by_hasty_player(db, range(5))
    reports = []
    summary = survey_by_hasty_player(db, range(8), progress=reports.append, time_limit=2)
    assert (reports[-1].total, summary.deals) == (3, 8)


@pytest.mark.slow
def test_the_plot_names_the_player(db, tmp_path):
    survey_by_hasty_player(db, range(5))
    survey.write_plot(db, tmp_path / "out.svg")
    drawn = (tmp_path / "out.svg").read_text()
    assert "won by the hasty player" in drawn
    assert "lost (5)" in drawn


def by_solver(db, seeds):
    survey.run(db, seeds, jobs=1, time_limit=0.01)


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        (by_solver, survey_by_hasty_player, "holds the solver's verdicts"),
        (survey_by_hasty_player, by_solver, "holds the hasty player's games"),
    ],
)
def test_one_file_never_mixes_two_jobs(db, first, second, cause):
    first(db, range(1))
    content = db.read_bytes()
    with pytest.raises(CardproofError, match=cause):
        second(db, range(2))
    assert db.read_bytes() == content
