"""Every proof is held to `statement.py`, and so is the manual."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import z3

from cardproof_proofs import statement, theorems
from cardproof_proofs.canfield import any_play
from cardproof_proofs.family.machine import START
from cardproof_proofs.logic import kernel
from cardproof_proofs.logic.claims import Claim, Status, derived, theorem
from cardproof_proofs.logic.tactics import Lemma, prove
from cardproof_proofs.reading import machine
from cardproof_proofs.running.discovery import all_theorems, modules_under, select
from cardproof_proofs.running.objections import objections_to
from cardproof_proofs.running.prover import prove as decide
from cardproof_proofs.running.trusted import imports_of, trusted_by
from support.manual import text_of

ROOT = Path(__file__).parents[2]
PAGE = text_of("researchers/verification.md")
LOSS = "loss.no_play_beats_an_accepted_certificate"
REACHABLE = "canfield.every_position_reachable_from_a_deal_is_valid"


def posing_as(name, proof, kind=derived):
    game, _, proof.__name__ = name.partition(".")
    proof.__module__ = f"cardproof_proofs.theorems.{game}.posing"
    proof.__doc__ = (name in statement.HEADLINES and statement.HEADLINES[name].sentence) or "It is."
    return kind(proof)


def files_of(name):
    return trusted_by(select([name])).files


def test_each_headline_is_a_theorem_with_its_sentence():
    stated = {name: headline.sentence for name, headline in statement.HEADLINES.items()}
    assert {name: all_theorems()[name].sentence for name in stated} == stated


@pytest.mark.parametrize("make", [kernel.assume, kernel.suppose])
def test_an_added_assumption_fails_whatever_its_sentence(make):
    def lemma():
        added = make(statement.SUPPORTED.sentence, z3.Not(START.moves_runs))
        return prove(z3.Not(START.moves_runs), [added, any_play.setting()])

    found = decide(posing_as("family.no_run_moves", lemma))
    assert found.status is Status.UNKNOWN
    assert "assumes what statement.py does not allow" in found.detail


def test_a_headline_may_not_keep_an_assumption_of_its_lemmas():
    claim = statement.HEADLINES[REACHABLE].formula()
    easier = posing_as(REACHABLE, lambda: prove(claim, [any_play.assumed(statement.VALID)]))
    assert list(objections_to(easier)) == [
        "it assumes what statement.py does not allow it: The first table is valid."
    ]


@pytest.mark.parametrize(
    ("proof", "kind", "why"),
    [
        (lambda: prove(True), derived, "something other than its claim"),
        (lambda: Claim(then=True), theorem, "must be derived in the kernel"),
    ],
)
def test_a_headline_must_prove_its_claim(proof, kind, why):
    found = decide(posing_as(REACHABLE, proof, kind))
    assert found.status is Status.UNKNOWN and why in found.detail


def test_a_proof_may_not_give_the_checkers_code_another_meaning(monkeypatch):
    function, equation = kernel.define("posing.accepts", [], z3.BoolSort(), lambda f: False)
    monkeypatch.setitem(machine._meanings, "posing.accepts", (function(), z3.BoolVal(True)))
    found = decide(derived(lambda: prove(z3.Not(function()), [equation])))
    assert found.detail == "posing.accepts is not defined as its source says"


def test_assumptions_are_reported_in_the_statements_words():
    def lemma():
        return kernel.suppose("Two and two make four.", statement.SUPPORTED.formula())

    assert decide(posing_as("canfield.it", lemma)).assumptions == (statement.SUPPORTED.sentence,)


def test_each_lemma_of_the_loss_theorems_says_what_it_claims():
    lemmas = [
        each
        for module in modules_under(theorems)
        if re.search(r"theorems\.(loss|family)\.", module.__name__)
        for each in vars(module).values()
        if isinstance(each, Lemma)
    ]
    assert len(lemmas) > 150
    assert [
        each.__name__ for each in lemmas if not (each.__doc__ or "").strip().endswith(".")
    ] == []


def test_the_reading_order_has_every_module():
    for module in modules_under(theorems):
        _, _, game, *rest = module.__name__.split(".")
        if game in ("loss", "family") and rest:
            guide = sys.modules[f"{theorems.__name__}.{game}"].__doc__
            assert re.search(rf"^ *{rest[-1]}/? ", guide, re.MULTILINE), module.__name__


def test_the_command_lists_the_files_with_their_true_lengths():
    command = [sys.executable, "-m", "cardproof_proofs.cli", "--trusted", LOSS]
    report = json.loads(subprocess.check_output([*command, "--json"]))
    lengths = {path: len((ROOT / path).read_bytes().splitlines()) for path in report["files"]}
    assert (report["files"], report["lines"]) == (lengths, sum(lengths.values()))
    printed = subprocess.check_output(command, text=True)
    assert all(path in printed for path in (*lengths, *report["without_recheck"]))


def test_any_other_theorem_trusts_the_runner_and_its_own_statement():
    assert {
        "proofs/cardproof_proofs/theorems/canfield/money.py",
        "proofs/cardproof_proofs/running/prover.py",
        "proofs/cardproof_proofs/canfield/any_table.py",
    } <= files_of("canfield.money").keys()


@pytest.mark.parametrize("name", statement.HEADLINES)
def test_no_trusted_formula_is_made_of_an_unlisted_file(name):
    listed = {path.partition("/")[2] for path in files_of(name)}
    # The statement has every headline, and the recheck reads them all.
    for file in listed - {"cardproof_proofs/statement.py", "cardproof_recheck/claim.py"}:
        if not file.startswith("cardproof/"):
            assert {it for it in imports_of(file) if not it.startswith("cardproof/")} <= listed


def test_the_manual_has_the_list_of_each_loss_theorem():
    rows = re.findall(
        r"^\|[^|]*\| (`[^|]*\.(?:py|pxd)`[^|]*) \| ([\d,]*) \| ([\d,]*) \|$", PAGE, re.M
    )
    for column, name in enumerate([LOSS, LOSS.replace("loss", "family", 1)], start=1):
        files, named = files_of(name), []
        for row in (each for each in rows if each[column]):
            ends = re.findall(r"`([\w/]+\.(?:py|pxd))`", row[0])
            its = [path for path in files if path.endswith(tuple(f"/{end}" for end in ends))]
            assert int(row[column]) == sum(files[path] for path in its), row
            named += its
        assert sorted(named) == sorted(files)
        assert f"**{sum(files.values()):,}**" in PAGE


def test_the_manual_has_each_headline_and_assumption():
    for name, headline in statement.HEADLINES.items():
        assert f"`{name}`" in PAGE
        assert [each.sentence for each in headline.assumptions if each.sentence not in PAGE] == []
