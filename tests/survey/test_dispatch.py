"""The dispatcher against scripted pools, which misbehave in every order."""

import tracemalloc
from queue import SimpleQueue

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardproof import CardproofError
from cardproof.canfield import Rules
from cardproof.survey.jobs.solving import SolverJob
from cardproof.survey.pools.batches import Delayed, Died, Finished
from cardproof.survey.pools.dispatch import Dispatcher
from cardproof.survey.records import Effort, Outcome
from cardproof.survey.running import run_pending
from cardproof.survey.storage.database import Subject, open_to_write
from cardproof.survey.storage.store import Store

JOB = SolverJob(Rules(), Effort("1", 1.0, 64), best=False)


class ScriptedPool:
    batch_seconds = 1.0

    def __init__(self, answer, slots=2):
        self.reports, self.answer, self.slots = SimpleQueue(), answer, lambda: slots

    def submit(self, batch):
        for report in self.answer(batch):
            self.reports.put(report)


def won(seeds):
    return [Outcome(seed, "winnable", 52, True, 1, 0.0) for seed in seeds]


def dispatch(answer, total, slots=2):
    dispatcher = Dispatcher(ScriptedPool(answer, slots), JOB, iter(range(total)), total)
    rows = []
    while dispatcher.unfinished:
        rows += dispatcher.step()
    return rows


@given(st.data(), st.integers(1, 40), st.integers(1, 4))
def test_every_seed_gives_exactly_one_row(data, total, slots):
    deaths = iter(range(5))

    def answer(batch):
        def some():
            return data.draw(st.integers(1, len(batch.seeds)))

        slow = some() - 1
        delayed = Delayed(batch.number, won(batch.seeds[:slow]), batch.seeds[slow])
        finished = Finished(batch.number, won(batch.seeds[: some()]))
        endings = [[finished], [delayed, finished], [finished, delayed], [delayed] * 2 + [finished]]
        if data.draw(st.booleans()) and next(deaths, None) is not None:
            endings = [[Died(batch.number)], [delayed, Died(batch.number)]]
        return data.draw(st.sampled_from(endings))

    assert sorted(row.seed for row in dispatch(answer, total, slots)) == list(range(total))


@pytest.mark.parametrize(("pace", "most_batches"), [(500, 40), (1, 5000)])
def test_batches_follow_the_pace_of_the_deals(pace, most_batches):
    sizes = []

    def answer(batch):
        sizes.append(len(batch.seeds))
        return [Finished(batch.number, won(batch.seeds[:pace]))]

    dispatch(answer, 5000)
    assert len(sizes) <= most_batches
    assert max(sizes[10:]) <= 2 * pace + 1


def test_a_slow_deal_holds_back_no_other_seed():
    def answer(batch):
        if batch.number == 0:  # it never finishes
            return [Delayed(0, won(batch.seeds[:2]), batch.seeds[2])]
        return [Finished(batch.number, won(batch.seeds))]

    dispatcher = Dispatcher(ScriptedPool(answer), JOB, iter(range(50)), 50)
    seeds = set()
    while dispatcher.unfinished > 1:
        seeds.update(row.seed for row in dispatcher.step())
    assert seeds == set(range(50)) - {2}


def test_workers_that_always_die_stop_the_survey():
    with pytest.raises(CardproofError, match="keep dying"):
        dispatch(lambda batch: [Died(batch.number)], 1000)


def test_memory_does_not_grow_with_the_seeds(tmp_path, monkeypatch):
    monkeypatch.setattr("cardproof.survey.running._SAVE_SECONDS", 1e-4)

    def peak(total):
        pool = ScriptedPool(lambda batch: [Finished(batch.number, won(batch.seeds[:100]))])
        with open_to_write(tmp_path / f"{total}.db", JOB) as connection:
            connection.execute("PRAGMA synchronous = OFF")
            store = Store(connection, Subject(Rules(), None))
            tracemalloc.start()
            try:
                run_pending(store, pool, range(total), JOB, None)
                assert store.summary(range(total)).winnable == total
                return tracemalloc.get_traced_memory()[1]
            finally:
                tracemalloc.stop()

    assert peak(10_000) < 2 * peak(1_000)
