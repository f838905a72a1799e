import pytest
import z3

from cardproof_proofs.logic.claims import Claim, Status, false_claim, theorem
from cardproof_proofs.running import queries
from cardproof_proofs.running.prover import prove
from cardproof_spec.logic import Bool, If, Int


def test_a_true_claim_is_proved():
    @theorem
    def grows(n: Int, double: Bool):
        """A positive number
        grows.

        More words."""
        return Claim(given=[n > 0], then=If(double, 2 * n, n + 1) > n)

    outcome = prove(grows)
    assert (outcome.status, outcome.as_expected) == (Status.PROVED, True)
    assert outcome.claim == "A positive number grows."


def test_one_false_goal_in_one_case_refutes_the_theorem():
    @theorem
    def mixed(n: Int):
        yield Claim(then=n == n)
        yield Claim(case="second", then={"fine": n < n + 1, "wrong": n != 7})
        yield Claim(then=True)

    outcome = prove(mixed)
    assert (outcome.status, outcome.as_expected) == (Status.REFUTED, False)
    assert outcome.detail == "second: wrong\nn = 7"


def test_a_false_claim_must_be_refuted():
    @false_claim
    def wrong(n: Int):
        return Claim(then=n != 3, show=lambda example: f"take {example.number(n)}")

    @false_claim
    def right(n: Int):
        return Claim(then=n == n)

    assert (prove(wrong).as_expected, prove(wrong).detail) == (True, "take 3")
    assert not prove(right).as_expected


@pytest.mark.parametrize(
    ("claims", "why"),
    [
        ([Claim(given=[z3.Int("n") > 0, z3.Int("n") < 0], then=False)], "contradict"),
        ([Claim(then={})], "no goal"),
        ([], "no claim"),
    ],
)
def test_an_empty_proof_is_no_proof(claims, why):
    outcome = prove(theorem(lambda: claims))
    assert outcome.status is Status.UNKNOWN
    assert why in outcome.detail


def test_giving_up_is_a_failure(monkeypatch):
    monkeypatch.setattr(queries, "WORK_LIMITS", (1, 2))

    @theorem
    def hard(a: Int, b: Int):
        return Claim(given=[a > b, b > 0], then=3 * a > 2 * b + 1)

    outcome = prove(hard)
    assert (outcome.status, outcome.as_expected) == (Status.UNKNOWN, False)
