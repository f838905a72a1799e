"""The limits that the process is under, and deals for which the machine has too little memory."""

import os
import resource
import sys
from dataclasses import replace
from unittest.mock import patch

import pytest
from click.testing import CliRunner

from cardproof import Verdict, machine, solver, survey
from cardproof.canfield import PRESETS
from cardproof.cli.commands.solve import command as solve_command
from cardproof.solver.portfolio import Portfolio
from cardproof.survey.jobs.certifying import CertifyingJob
from cardproof.survey.jobs.solving import SolverJob
from cardproof.survey.pools.local import LocalPool
from cardproof.survey.pools.sizing import default_jobs
from cardproof.survey.records import Effort
from support.surveying import arguments, run_command

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="cgroups and address limits")

MB = 2**20


@pytest.fixture
def cgroups(tmp_path, monkeypatch):
    """Puts this process in a mock /slurm/job/step, and returns a function that sets its files."""
    root, own = tmp_path / "cgroup", tmp_path / "own"
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64))
    monkeypatch.setattr(machine, "_CGROUP", root)
    monkeypatch.setattr(machine, "_OWN_CGROUPS", own)

    def arrange(controllers, files):
        own.write_text(
            "".join(f"{int(bool(each))}:{each}:/slurm/job/step\n" for each in controllers)
        )
        for each in controllers:
            (root / each / "slurm/job/step").mkdir(parents=True)
        for name, value in files.items():
            (root / name).write_text(f"{value}\n")

    return arrange


def test_a_solve_takes_the_cores_of_its_affinity_and_its_cgroup(cgroups, monkeypatch):
    def jobs():
        with patch("cardproof.solver.api.Portfolio", wraps=Portfolio) as made:
            assert CliRunner().invoke(solve_command, ["--seed", "1", "--no-short"]).exit_code == 0
        return made.call_args.args[-1]

    assert jobs() == 64
    cgroups([""], {"slurm/cpu.max": "250000 100000"})
    assert jobs() == 3
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {5, 7})
    assert jobs() == 2


@pytest.mark.parametrize("level", ["", "slurm/job/", "slurm/job/step/"])
def test_defaults_fit_the_own_cgroup_or_one_above_it(cgroups, level):
    unlimited = {"memory.max": "max", "cpu.max": "max 100000"}
    limited = {
        "memory.max": 1000 * MB,
        "cpu.max": "250000 100000",
    }
    files = {f"slurm/job/step/{name}": value for name, value in unlimited.items()}
    cgroups([""], files | {level + name: value for name, value in limited.items()})
    assert LocalPool(2).memory_limit() == 300
    assert (default_jobs(None), default_jobs(500)) == (3, 1)


def test_defaults_fit_a_cgroup_of_version_1(cgroups):
    files = {
        "memory/slurm/job/memory.limit_in_bytes": 1000 * MB,
        "cpu/cpu.cfs_quota_us": -1,
        "cpu/cpu.cfs_period_us": 100000,
        "cpu/slurm/cpu.cfs_quota_us": 50000,
        "cpu/slurm/cpu.cfs_period_us": 100000,
    }
    cgroups(["memory", "cpu"], files)
    assert (LocalPool(2).memory_limit(), default_jobs(None)) == (300, 1)


@pytest.mark.parametrize("kind", [SolverJob, CertifyingJob])
@pytest.mark.parametrize("has_memory", [True, False])
@pytest.mark.parametrize("verdict", [Verdict.UNKNOWN, Verdict.UNWINNABLE])
def test_only_an_attempt_that_had_its_memory_counts(monkeypatch, kind, has_memory, verdict):
    def unfinished(state, allowance, best, tidy, search=solver.api.search):
        evidence = search(state, allowance)
        result = replace(evidence.result, verdict=verdict, best_proved=False)
        return evidence._replace(result=result)

    monkeypatch.setattr(solver.api, "search", unfinished)
    monkeypatch.setattr(machine, "can_supply", lambda megabytes: has_memory)
    job = kind(PRESETS["solvitaire"], Effort("1", 60, 2048), best=True)
    row = job.row_of(job.attempt(5, lambda *_: None))
    assert (row.verdict, job.can_improve(row)) == (verdict, not has_memory)
    assert row.certified == (kind is CertifyingJob and verdict is Verdict.UNWINNABLE)


def test_a_deal_that_the_machine_starved_is_tried_again(db):
    def little_memory():
        resource.setrlimit(resource.RLIMIT_AS, (1000 * MB, 1000 * MB))

    words = arguments(db, "4-4", "--jobs", 1, "--memory-limit", 2048, "--time-limit", 30)
    (db.parent / "sitecustomize.py").write_text(
        "from cardproof.solver import limits\n"
        "take = limits.Allowance.take\n"
        "limits.Allowance.take = lambda self, size, **how: take(self, size + 2**30, **how)\n"
    )
    greedy = os.environ | {"PYTHONPATH": str(db.parent)}  # so that an easy deal is enough
    starved = run_command(words, preexec_fn=little_memory, env=greedy)
    assert "Seed 4: less memory is free" in starved.stderr
    assert [(row.verdict, row.effort) for row in survey.rows(db)] == [("unknown", None)]
    assert run_command(words).stderr == ""
    assert [row.verdict != "unknown" for row in survey.rows(db)] == [True]
