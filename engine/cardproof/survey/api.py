"""Running a survey, and reading one."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from importlib.util import find_spec
from typing import Final

from cardproof._version import VERSION
from cardproof.canfield.deals import MAX_SEED
from cardproof.canfield.rules import Rules, as_rules
from cardproof.errors import InvalidInputError, quoted
from cardproof.files import FilePath
from cardproof.solver.limits import (
    DEFAULT_MEGABYTES,
    DEFAULT_SECONDS,
    check_limits,
    seconds_allowed,
)
from cardproof.survey.jobs.certifying import CertifyingJob
from cardproof.survey.jobs.playing import player_job
from cardproof.survey.jobs.solving import SolverJob, megabytes_for
from cardproof.survey.pools.batches import Pool
from cardproof.survey.pools.local import LocalPool
from cardproof.survey.pools.sizing import default_jobs
from cardproof.survey.records import (
    Effort,
    Numbering,
    Progress,
    Row,
    SurveyError,
)
from cardproof.survey.running import run_job
from cardproof.survey.statistics import Summary
from cardproof.survey.storage.database import open_to_read
from cardproof.survey.storage.store import Store

EVERY_SEED: Final = range(MAX_SEED + 1)
_MOST_LOCAL_JOBS: Final = 1024
# As good as no limit, and SQLite can store them.
_MOST_MEGABYTES: Final = 2**40
_MOST_STATES: Final = 2**62


class _Default(str):
    """Tells rules that were left out from the same ones given by name."""


_DEFAULT_RULES: Final = _Default("antic")


def run(
    db: FilePath,
    seeds: range,
    *,
    pysol: bool = False,
    rules: Rules | str = _DEFAULT_RULES,
    player: str | None = None,
    effort: int | None = None,
    best: bool = False,
    certify: bool = False,
    time_limit: float = DEFAULT_SECONDS,
    memory_limit: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[Progress], object] | None = None,
    state_limit: int | None = None,
    keep: bool = False,
) -> Summary:
    """Solve the seeds that the database lacks or that this run may improve, and sum up the range.

    The limits are for each deal, in seconds and megabytes. `jobs` and `memory_limit` default to
    what fits the machine, or the Dask cluster at the address `scheduler`. `progress` is called
    about twice a second; an exception that it raises stops the survey and loses nothing.

    With `pysol`, the numbers are PySolFC's games, and the rules default to `pysol`.

    With `certify`, the checker confirms a certificate of each loss before it is stored. With
    `keep`, it does that too, and the database holds each deal's line and certificate.

    A `state_limit` gives the same unknown deals on every machine, as it does in `solve`.

    A `player`, "fair" or "greedy", plays each deal instead, without seeing the hidden cards. It
    takes no limits, and the fair one takes the `effort` of `advise`.
    """
    if type(pysol) is not bool:
        raise InvalidInputError(f"pysol is True or False, not {quoted(pysol)}")
    numbering = Numbering.PYSOL if pysol else Numbering.SEEDS
    rules = as_rules("pysol" if pysol and rules is _DEFAULT_RULES else rules)
    _check_seeds(seeds, numbering)
    if effort is not None and player != "fair":
        raise InvalidInputError("only the fair player takes an effort")
    if player is not None:
        for_the_solver = {
            "best": best,
            "certify": certify,
            "time_limit": time_limit != DEFAULT_SECONDS,
            "memory_limit": memory_limit is not None,
            "state_limit": state_limit is not None,
        }
        if given := [name for name, is_given in for_the_solver.items() if is_given]:
            raise InvalidInputError(f"a player does not take the solver's {' or '.join(given)}")
        games = replace(player_job(rules, player, effort, numbering), keeps=bool(keep))
        with closing(open_pool(jobs, None, scheduler)) as pool:
            return run_job(db, seeds, games, pool, progress)
    check_limits(
        time_limit, DEFAULT_MEGABYTES if memory_limit is None else memory_limit, state_limit
    )
    state_limit = state_limit and min(state_limit, _MOST_STATES)
    if state_limit and memory_limit is None:  # one that fits the machine would differ on the next
        memory_limit = min(DEFAULT_MEGABYTES, megabytes_for(state_limit))
    memory_limit = memory_limit and min(memory_limit, _MOST_MEGABYTES)
    with closing(open_pool(jobs, memory_limit, scheduler)) as pool:
        seconds = seconds_allowed(time_limit, state_limit)
        limits = Effort(VERSION, seconds, memory_limit or pool.memory_limit())
        job = (CertifyingJob if certify or keep else SolverJob)(
            rules,
            limits.with_state_limit(state_limit),
            bool(best),
            numbering=numbering,
            keeps=bool(keep),
        )
        return run_job(db, seeds, job, pool, progress)


def summarize(db: FilePath, seeds: range = EVERY_SEED) -> Summary:
    """The figures for those of the seeds that the database holds. Nothing is solved."""
    with open_store(db, seeds) as store:
        return store.summary(seeds)


def rows(db: FilePath, seeds: range = EVERY_SEED) -> Iterator[Row]:
    """The stored rows, in order of seed, read as they are needed."""
    with open_store(db, seeds) as store:
        yield from store.rows(seeds)


@contextmanager
def open_store(db: FilePath, seeds: range) -> Iterator[Store]:
    _check_seeds(seeds)
    with open_to_read(db) as (connection, subject):
        yield Store(connection, subject)


def _check_seeds(seeds: range, numbering: Numbering = Numbering.SEEDS) -> None:
    if not isinstance(seeds, range) or seeds.step != 1:
        raise InvalidInputError(f"the seeds must be a range with step 1, not {quoted(seeds)}")
    if not numbering.first <= seeds.start < seeds.stop <= EVERY_SEED.stop:
        raise InvalidInputError(
            f"a survey needs one or more {numbering.noun}s from {numbering.first} to {MAX_SEED}"
        )


def open_pool(jobs: int | None, memory_limit: float | None, scheduler: str | None) -> Pool:
    if jobs is not None and (type(jobs) is not int or jobs < 1):
        raise InvalidInputError(f"the jobs must be a whole number from 1, not {quoted(jobs)}")
    if scheduler is None:
        if jobs and jobs > _MOST_LOCAL_JOBS:
            raise InvalidInputError(f"one machine runs at most {_MOST_LOCAL_JOBS} jobs")
        return LocalPool(jobs or default_jobs(memory_limit))
    if not isinstance(scheduler, str) or not scheduler.strip():
        raise InvalidInputError(
            f"a scheduler's address looks like tcp://HOST:8786, not {quoted(scheduler)}"
        )
    if find_spec("distributed") is None:
        raise SurveyError("a cluster needs Dask: install cardproof's `cluster` extra")
    from cardproof.survey.pools.cluster import ClusterPool

    return ClusterPool(scheduler, jobs)
