"""The programs in examples/, run as their readers would, from another folder."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture
def run(tmp_path):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])

    def run(program, *arguments, runner=sys.executable):
        command, variables = [runner, program, *arguments], os.environ | {"PATH": path}
        return subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)

    return run


def test_the_batch_client_plays_and_solves_a_deal(run):
    ended = run(EXAMPLES / "batch_client.py")
    assert (ended.returncode, ended.stderr) == (0, "")
    assert "A mistake: move 1: cannot play redeal" in ended.stdout
    assert ended.stdout.endswith("The deal is winnable, and the solver nets $450\n")


def test_the_advised_agent_beats_the_random_one_at_canfield(run):
    ended = run(EXAMPLES / "gym_agents.py")
    assert (ended.returncode, ended.stderr) == (0, "")
    totals = [sum(map(int, re.findall(r"-?\d+", line))) for line in ended.stdout.splitlines()]
    assert len(totals) == 4 and totals[0] < totals[1]


def test_the_vector_of_games_comes_to_an_end(run):
    ended = run(EXAMPLES / "gym_vector.py")
    assert (ended.returncode, ended.stderr) == (0, "")
    nets = list(map(int, re.findall(r"-?\d+", ended.stdout)))
    assert len(nets) == 8 and len(set(nets)) > 1 and min(nets) >= -45


@pytest.mark.skipif(shutil.which("node") is None, reason="needs Node.js")
@pytest.mark.parametrize(("seed", "ending"), [("2", "Won after"), ("5", "Stopped after")])
def test_the_hint_button_plays_a_game_to_its_end(run, seed, ending):
    ended = run(EXAMPLES / "hint_button.mjs", seed, runner="node")
    assert (ended.returncode, ended.stderr) == (0, "")
    assert ended.stdout.splitlines()[-1].startswith(ending)


@pytest.mark.slow
def test_the_example_engine_conforms(run):
    ended = run(EXAMPLES / "engine_conformance.py")
    assert ended.returncode == 0 and "Ran 1 test" in ended.stderr


@pytest.mark.slow
def test_the_example_engine_fails_with_a_bug(run, tmp_path):
    source = (EXAMPLES / "engine_conformance.py").read_text()
    (tmp_path / "buggy.py").write_text(source.replace("card.rank % 13 + 1", "card.rank + 1"))
    ended = run("buggy.py")
    assert ended.returncode == 1 and "testing.assert_conforms(Adapter, State(" in ended.stderr
