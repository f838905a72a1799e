import json
import subprocess
import sys

import pytest

from cardproof_proofs.mutants.planting import all_games, catch_in, checks_for, mutated_source
from cardproof_proofs.running.discovery import all_theorems, select
from cardproof_proofs.running.prover import prove
from cardproof_proofs.running.second_opinion import compare


def run(module, *arguments):
    command = [sys.executable, "-m", f"cardproof_proofs.{module}", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_every_theorem_states_its_claim_in_a_sentence():
    theorems = all_theorems().values()
    assert {theorem.topic.partition(".")[0] for theorem in theorems} >= {"canfield"}
    assert all(theorem.sentence.endswith(".") for theorem in theorems)


@pytest.mark.slow
def test_json_and_smtlib(tmp_path):
    names = ["stacking_is_never_mutual", "canfield.a_base_card_is_safe"]
    done = run("cli", *names, "--json", "--jobs", 1, "--smtlib", tmp_path / "new")
    rows = json.loads(done.stdout)["theorems"]
    assert done.returncode == 0
    assert [(row["status"], row["expected"]) for row in rows] == [("proved",) * 2, ("refuted",) * 2]
    assert all({"name", "claim", "seconds"} <= row.keys() for row in rows)
    assert len(list(tmp_path.glob("new/*.smt2"))) == sum(row["queries"] for row in rows)


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["canfield.mony"], "did you mean canfield.money?"),
        (["--jobs", "0"], "--jobs"),
        (["--smtlib", f"{__file__}/queries"], "cannot create"),
    ],
)
def test_bad_input_gets_one_line(arguments, why):
    done = run("cli", *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert why in done.stderr


def test_cvc5_agrees_and_would_say_if_it_did_not(tmp_path):
    prove(*select(["stacking_is_never_mutual"]), tmp_path)
    goal, example = sorted(tmp_path.iterdir())
    assert compare("", tmp_path, 60).agreed == [goal.name, example.name]
    example.write_text(example.read_text().replace(":status sat", ":status unsat"))
    assert compare("", tmp_path, 60).disagreed == [example.name]


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_every_planted_bug_still_fits_the_source(game):
    for mutant in game.mutants:
        source = mutated_source(mutant)
        assert mutant.file.endswith(".pxd") or compile(source, mutant.file, "exec")
        assert checks_for(game, mutant)


@pytest.mark.parametrize(
    ("status", "detail", "is_caught"),
    [
        ("refuted", "facts.py:21, in prove_each: this step does not follow", True),
        ("unknown", "burt/transition.py:9: `try:` is not allowed in proved code", True),
        ("unknown", "facts.py:21, in prove_each: Z3 found no proof and no counterexample", False),
        ("unknown", "it rests on burt.something, which is not proved", False),
        ("proved", "", False),
    ],
)
def test_z3_giving_up_is_no_catch(status, detail, is_caught):
    assert bool(catch_in({"name": "any", "status": status, "detail": detail})) == is_caught


@pytest.mark.slow
def test_a_planted_bug_is_caught_by_a_theorem():
    done = run("mutants", "canfield: a win pays", "--jobs", 1)
    assert done.returncode == 0
    assert "canfield.the_engine_pays_as_specified\n1 of 1 planted bugs caught" in done.stdout
