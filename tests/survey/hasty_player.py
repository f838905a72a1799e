"""A job that is not the solver, in a module of its own so that workers can import it."""

from contextlib import closing

from cardproof import canfield
from cardproof.survey.api import open_pool, run_job
from cardproof.survey.job import Job
from cardproof.survey.records import Effort, Outcome

TURNS = 100


def hasty_cards(seed, rules="antic"):
    """The cards that go up if the move that puts up most is always taken, and else the stock's."""
    state = canfield.deal(seed=seed, rules=rules)
    for _ in range(TURNS):
        results = [state.apply(move) for move in state.legal_moves()]
        state = max(
            results,
            key=lambda after: (after.foundation_cards, after.stock != state.stock),
            default=state,
        )
    return state.foundation_cards


class HastyJob(Job):
    player = "hasty"

    def attempt(self, seed, workplace):
        cards = hasty_cards(seed, self.rules)
        return Outcome(seed, "winnable" if cards == 52 else "unknown", cards, False, TURNS, 0.001)


def survey_by_hasty_player(db, seeds, *, scheduler=None, progress=None, time_limit=1):
    job = HastyJob(canfield.Rules(), Effort("1", time_limit, 64))
    with closing(open_pool(db, 1, None, scheduler)) as pool:
        return run_job(db, seeds, job, pool, progress)
