"""The limits that the process is under, and deals for which the machine has too little memory."""

import os
import resource
import sys
from dataclasses import replace

import pytest

from cardproof import Verdict, solver, survey
from cardproof.canfield import PRESETS
from cardproof.survey import machine
from cardproof.survey.certifying_job import CertifyingJob
from cardproof.survey.job import Workplace
from cardproof.survey.records import Effort
from cardproof.survey.solver_job import SolverJob
from survey.harness import arguments, run_command

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="cgroups and address limits")

MB = 2**20


@pytest.fixture(params=["with the extra", "plain install"])
def cgroups(request, tmp_path, monkeypatch):
    """Puts this process in a mock /slurm/job/step, and returns a function that sets its files."""
    root, own, mounts = tmp_path / "cgroup", tmp_path / "own", tmp_path / "mounts"
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64))
    if request.param == "plain install":
        monkeypatch.setattr(machine, "find_spec", lambda name: None)
        monkeypatch.setattr(machine, "_CGROUP", root)
        monkeypatch.setattr(machine, "_OWN_CGROUPS", own)
    else:
        library = pytest.importorskip("proclimits")
        (online := tmp_path / "online").write_text("0-63\n")
        monkeypatch.setattr("proclimits._cgroup._PROC_SELF_CGROUP", own)
        monkeypatch.setattr("proclimits._cgroup._PROC_SELF_MOUNTINFO", mounts)
        monkeypatch.setattr("proclimits._cgroup._SYS_CPU_ONLINE", online)
        library.clear_cache()
        request.addfinalizer(library.clear_cache)

    def arrange(controllers, files):
        own.write_text(
            "".join(f"{int(bool(each))}:{each}:/slurm/job/step\n" for each in controllers)
        )
        kinds = {
            each: f"cgroup cgroup rw,{each}" if each else "cgroup2 cgroup2 rw"
            for each in controllers
        }
        mounts.write_text(
            "".join(f"1 1 0:1 / {root / each} rw - {kinds[each]}\n" for each in kinds)
        )
        for each in controllers:
            (root / each / "slurm/job/step").mkdir(parents=True)
        for name, value in files.items():
            (root / name).write_text(f"{value}\n")

    return arrange


@pytest.mark.parametrize("level", ["", "slurm/job/", "slurm/job/step/"])
def test_defaults_fit_the_own_cgroup_or_one_above_it(cgroups, level):
    unlimited = {"memory.max": "max", "cpu.max": "max 100000", "memory.current": 0}
    limited = {
        "memory.max": 1000 * MB,
        "memory.current": 0,
        "memory.stat": "inactive_file 0",
        "cpu.max": "250000 100000",
    }
    files = {f"slurm/job/step/{name}": value for name, value in unlimited.items()}
    cgroups([""], files | {level + name: value for name, value in limited.items()})
    assert machine.megabytes_per_job(2) == 300
    assert (machine.default_jobs(None), machine.default_jobs(500)) == (3, 1)


def test_defaults_fit_a_cgroup_of_version_1(cgroups):
    files = {
        "memory/slurm/job/memory.limit_in_bytes": 1000 * MB,
        "memory/slurm/job/memory.usage_in_bytes": 0,
        "memory/slurm/job/memory.stat": "total_inactive_file 0",
        "cpu/cpu.cfs_quota_us": -1,
        "cpu/cpu.cfs_period_us": 100000,
        "cpu/slurm/cpu.cfs_quota_us": 50000,
        "cpu/slurm/cpu.cfs_period_us": 100000,
    }
    cgroups(["memory", "cpu"], files)
    assert (machine.megabytes_per_job(2), machine.default_jobs(None)) == (300, 1)


@pytest.mark.parametrize("kind", [SolverJob, CertifyingJob])
@pytest.mark.parametrize("has_memory", [True, False])
@pytest.mark.parametrize("verdict", [Verdict.UNKNOWN, Verdict.UNWINNABLE])
def test_only_an_attempt_that_had_its_memory_counts(monkeypatch, kind, has_memory, verdict):
    def unfinished(state, names, solve=solver.api.solve_without, **options):
        result = solve(state, names, **options | {"best": False, "time_limit": 60})
        return replace(result, verdict=verdict, best_proved=False)

    monkeypatch.setattr(solver.api, "solve_without", unfinished)
    monkeypatch.setattr(machine, "can_supply", lambda megabytes: has_memory)
    job = kind(PRESETS["solvitaire"], Effort("1", 60, 2048), best=True)
    row = job.row_of(job.attempt(5, Workplace(lambda *_: None, None)))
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
