"""`cardproof-prove --export` and `cardproof-recheck`."""

import json
import shutil
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import pytest

from cardproof_proofs.statement import HEADLINES
from cardproof_recheck.solvers import answer
from cardproof_recheck.steps import Derivation
from cardproof_recheck.terms import Wrong, as_smtlib, formula, term

FAMILY = "family.no_play_beats_an_accepted_certificate"
FIXTURE = Path(__file__).parents[1] / "data" / "derivation-v1"


def run(module, *arguments):
    command = [sys.executable, "-m", f"cardproof_{module}.cli", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("derivation") / "new"
    assert run("proofs", "--export", folder, "family").returncode == 0
    return folder


class Forgery:
    """A copy of a derivation, to be changed and rechecked."""

    def __init__(self, original, folder):
        self.folder = shutil.copytree(original, folder / "copy")
        self.about, self.terms, self.steps = (
            [json.loads(line) for line in file.read_text().splitlines()] for file in self._files()
        )

    def _files(self):
        return [self.folder / name for name in ("theorem.json", "terms.jsonl", "steps.jsonl")]

    def term(self, operator, *arguments):
        self.terms.append([len(self.terms) + 1, operator, "Bool", *arguments])
        return len(self.terms)

    def first(self, rule):
        return next(step for step in self.steps if step["rule"] == rule)

    def write(self):
        for file, lines in zip(self._files(), (self.about, self.terms, self.steps), strict=True):
            file.write_text("".join(json.dumps(line) + "\n" for line in lines))

    def fault(self):
        self.write()
        done = run("recheck", self.folder)
        assert (done.returncode, done.stderr) == (1, "")
        return done.stdout.splitlines()[-1]


@pytest.fixture
def forgery(exported, tmp_path):
    return Forgery(exported, tmp_path)


@pytest.mark.slow
def test_the_familys_theorem_holds_again(exported):
    done = run("recheck", exported)
    headline = HEADLINES[FAMILY]
    assert (done.returncode, done.stderr) == (0, "")
    *said, result = (line[9:] for line in done.stdout.splitlines())
    assert said == [FAMILY, headline.sentence, *(each.sentence for each in headline.assumptions)]
    assert result.startswith("it holds:")


def test_cvc5_confirms_a_derivation():
    done = run("recheck", FIXTURE, "--as-exported", "--solver", "cvc5")
    assert done.returncode == 0 and "cvc5 confirms" in done.stdout


@pytest.mark.slow
class TestAForgery:
    def test_a_changed_step(self, forgery):
        forgery.first("prove")["formula"] = forgery.term("false")
        assert "it does not follow" in forgery.fault()

    def test_a_dropped_step(self, forgery):
        forgery.steps.remove(forgery.first("instantiate"))
        assert "cites a missing step" in forgery.fault()

    def test_a_dropped_last_step(self, forgery):
        forgery.steps.pop()
        assert "does not hold" in forgery.fault()

    @pytest.mark.parametrize("rule", ["assume", "suppose"])
    @pytest.mark.parametrize("is_cited", [True, False])
    def test_an_added_assumption(self, forgery, rule, is_cited):
        added = forgery.term("not", forgery.term("|family.start.moves_runs|"))
        forgery.steps.insert(0, {"step": 0, "rule": rule, "by": [], "formula": added})
        forgery.steps[-1]["by"] += [0] * is_cited
        why = "assumes what the statement does not allow" if is_cited else "must be cited"
        assert why in forgery.fault()

    def test_an_assumption_that_is_not_discharged(self, forgery):
        discharge = forgery.first("discharge")
        forgery.steps[-1]["by"].append(discharge["by"].pop())
        assert "assumes what the statement does not allow" in forgery.fault()

    def test_another_claim(self, forgery):
        forgery.about[0]["claim"] = forgery.steps[-1]["formula"] = forgery.term("true")
        assert "not the statement's claim" in forgery.fault()

    def test_an_example_that_changes_with_a_variable(self, forgery):
        forgery.about[0]["example"].append([forgery.term("|flag|"), forgery.term("|?flag|")])
        assert "an example's value" in forgery.fault()

    def test_a_name_that_is_nearly_the_headlines(self, forgery):
        forgery.about[0]["theorem"] += "_"
        forgery.write()
        *said, result = run("recheck", forgery.folder).stdout.splitlines()
        assert "not compared" in said[1] and "it holds as exported:" in result

    def test_a_checker_that_accepts_nothing(self, forgery):
        call = next(each[0] for each in forgery.terms if each[1] == "|$family.accepts|")
        next(each for each in forgery.steps if each.get("call") == call)["body"] = forgery.term(
            "false"
        )
        assert "does not define family.accepts as the installed source does" in forgery.fault()


def test_a_derivation_of_version_1_is_rechecked_without_the_rest_of_cardproof():
    program = f"""
import sys
from cardproof_recheck.cli import main
try:
    main([{str(FIXTURE)!r}, "--as-exported"])
finally:
    print({{name.partition(".")[0] for name in sys.modules if name.startswith("cardproof")}})
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0
    assert "it holds" in done.stdout and done.stdout.endswith("{'cardproof_recheck'}\n")


@pytest.mark.slow
def test_a_query_that_is_not_finished_is_no_confirmation(tmp_path):
    """Twenty pigeons do not fit in nineteen holes, which no solver shows in a second."""
    forgery = Forgery(FIXTURE, tmp_path)
    perches = [[forgery.term(f"|{bird} in {hole}|") for hole in range(19)] for bird in range(20)]
    clauses = [forgery.term("or", *holes) for holes in perches]
    for birds in zip(*perches, strict=True):
        clauses += (
            forgery.term("not", forgery.term("and", *two)) for two in combinations(birds, 2)
        )
    goal = forgery.about[0]["claim"] = forgery.term("not", forgery.term("and", *clauses))
    step = {"step": 1, "rule": "prove", "by": [], "formula": goal, "measure": [], "instances": []}
    forgery.steps = [step]
    forgery.write()
    done = run("recheck", forgery.folder, "--as-exported", "--time-limit", 1, "--solver", "cvc5")
    assert done.returncode == 3 and "confirms 0 of 1 queries" in done.stdout


@pytest.mark.parametrize(
    ("file", "content", "status", "why"),
    [
        ("theorem.json", None, 2, "No such file"),
        ("theorem.json", b'{"format": "cardproof derivation", "version": 2}', 2, "upgrade"),
        ("theorem.json", b"\xff", 1, "theorem.json: it is damaged"),
        ("terms.jsonl", b'[1, "true", "Bo', 1, "terms.jsonl: it is damaged"),
        ("terms.jsonl", b'[1, "true) (assert false", "Bool"]', 1, "a term is not allowed"),
        ("steps.jsonl", b"", 1, "must be cited"),
        ("steps.jsonl", b'{"step": 1, "rule": "trust", "by": []}', 1, "step 1: it is damaged"),
    ],
)
def test_a_damaged_folder_gets_its_cause(tmp_path, file, content, status, why):
    folder = shutil.copytree(FIXTURE, tmp_path / "copy")
    (folder / file).unlink() if content is None else (folder / file).write_bytes(content)
    done = run("recheck", folder, "--as-exported")
    assert done.returncode == status
    assert why in done.stdout + done.stderr and "Traceback" not in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("names", "why"),
    [
        (["no_play_beats_an_accepted_certificate"], "takes one theorem"),
        (["stacking_is_never_mutual"], "--smtlib writes its queries"),
        (["loss", "--trusted"], "only one of"),
    ],
)
def test_what_cannot_be_exported_is_refused(tmp_path, names, why):
    done = run("proofs", "--export", tmp_path, *names)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and why in done.stderr


N, FLAG, ONE = term("|?n|", "Int"), term("|?n|", "Bool"), term("1", "Int")
FALSE = formula("false")


def f(*arguments, name="|$f|"):
    return term(name, "Int", *arguments)


def plus(one, other):
    return term("+", "Int", one, other)


def define(call, body, measure=(), by=()):
    return {"rule": "define", "call": call, "body": body, "measure": measure, "by": by}


def prove(goal, measure=(), instances=(), by=()):
    return {"rule": "prove", "formula": goal, "measure": measure, "instances": instances, "by": by}


def suppose(supposed):
    return {"rule": "suppose", "formula": supposed, "by": []}


class Themselves(dict):
    def __missing__(self, key):
        return key


def holds(steps, solver="z3"):
    derivation = Derivation(Themselves(), [])
    try:
        for number, step in enumerate(steps):
            derivation.add({"step": number, **step})
    except Wrong:
        return False
    return all(
        answer(solver, 60, as_smtlib(each)) == "unsat" for each in derivation.queries.values()
    )


LESS = term("-", "Int", N, ONE)
SOUND_RECURSION = term("ite", "Int", formula("<", N, ONE), ONE, plus(f(LESS), ONE))
UNSOUND = {
    "a recursion that does not end": [define(f(N), plus(f(N), ONE), [N])],
    "a measure with no floor": [define(f(N), plus(f(LESS), ONE), [N])],
    "a measure that is the function": [define(f(N), SOUND_RECURSION, [f(N)])],
    "a free variable with a parameter's name": [define(f(N), term("ite", "Int", FLAG, ONE, N))],
    "a parameter that is no variable": [define(f(ONE), ONE)],
    "a second definition": [define(f(N), ONE), define(f(N), N)],
    "two functions that call each other": [
        define(f(N), plus(f(N, name="|$g|"), ONE)),
        define(f(N, name="|$g|"), f(N)),
    ],
    "a definition of a fixed symbol": [define(f(name="|play.moves|"), ONE)],
    "an end by assumption": [suppose(FALSE), define(f(N), plus(f(N), ONE), [N], [0])],
    "a circular induction": [prove(FALSE, [N], [[(N, N)]])],
    "an induction with no floor": [prove(FALSE, [N], [[(N, LESS)]])],
    "a measure of truth values": [prove(FALSE, [FLAG], [[(FLAG, FALSE)]])],
    "an instance of another sort": [
        prove(formula("=", FLAG, FLAG)),
        {"rule": "instantiate", "by": [0], "instances": [[(FLAG, N)]]},
    ],
    "an instance that lies about its sort": [
        prove(formula("=", FLAG, FLAG)),
        {"rule": "instantiate", "by": [0], "instances": [[(FLAG, term("+", "Bool", N, N))]]},
        prove(formula("true"), by=[1]),
    ],
    "a number that lies about its sort": [prove(formula("=", term("true", "Int"), ONE))],
    "an instance of a fixed symbol": [
        prove(formula("=", f(), f())),
        {"rule": "instantiate", "by": [0], "instances": [[(f(), ONE)]]},
    ],
    "a supposition about a variable": [suppose(FLAG)],
    "a premise with a variable": [
        suppose(FALSE),
        {"rule": "discharge", "by": [0], "premise": FLAG},
    ],
    "an assumption with no example": [{"rule": "assume", "formula": FALSE, "by": []}],
}


@pytest.mark.parametrize("solver", ["z3", "cvc5"])
def test_a_sound_definition_and_induction_hold(solver):
    induction = prove(formula(">=", f(N), ONE), [N], [[(N, LESS)]], [0])
    assert holds([define(f(N), SOUND_RECURSION, [N]), induction], solver)


@pytest.mark.parametrize("solver", ["z3", "cvc5"])
@pytest.mark.parametrize("trick", UNSOUND)
def test_an_unsound_step_does_not(trick, solver):
    assert not holds(UNSOUND[trick], solver)
