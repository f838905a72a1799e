"""The games that Z3 finds, replayed from their printed form on a new table."""

import re

import pytest

from cardproof import IllegalBetError, burt
from cardproof_proofs.burt.traces import ReplayError, replay
from cardproof_proofs.logic.claims import Status
from cardproof_proofs.running.prover import prove
from cardproof_proofs.theorems.burt import defects, pack
from cardproof_spec.burt.table import BET, ORIGINAL, Action, Rules


def refutation(claim):
    outcome = prove(claim)
    assert outcome.status is Status.REFUTED
    return outcome.detail


def play(trace, rules):
    table = burt.new_table(rules)
    for line in trace.splitlines()[1:-1]:
        stake, *words = re.match(r"bet ([^:]+)", line)[1].split()
        table = table.bet(int(stake))
        for word in words:
            is_choice = word in ("draw", "stand")
            table = table.choose(draw=word == "draw") if is_choice else table.deal(word)
    return table


def play_defect(claim):
    trace = refutation(claim)
    with pytest.raises(IllegalBetError):
        play(trace, "fair")
    return play(trace, "original"), trace


def test_a_negative_bet_reverses_the_result():
    table, _ = play_defect(defects.original_winner_never_pays)
    assert table.last_hand.stake < 0
    assert (table.last_hand.outcome, table.player_bank > 100_000) in [
        ("win", False),
        ("lose", True),
    ]


def test_play_goes_on_with_a_balance_below_1():
    table, _ = play_defect(defects.original_play_stops_below_1)
    assert min(table.player_bank, table.computer_bank) < 1
    assert table.bet(table.max_bet).needs_card


@pytest.mark.slow
def test_a_bet_exceeds_the_computers_balance_without_a_negative_bet():
    table, trace = play_defect(defects.original_computer_covers_every_bet)
    assert table.stake > table.computer_bank > 0
    assert "bet -" not in trace


@pytest.mark.slow
def test_47_is_the_first_threshold_that_empties_the_pack(monkeypatch):
    trace = refutation(pack.every_threshold_is_safe)
    assert "reshuffling after 47:" in trace
    monkeypatch.setattr(burt.transition, "RESHUFFLE_AFTER", 47)
    table = play(trace, "fair")
    assert table.needs_card
    assert table.pack == ()


def test_a_trace_without_a_breach_is_rejected():
    with pytest.raises(ReplayError, match="does not end in a breach"):
        replay(ORIGINAL, [Action(BET, -5)], lambda step: True)


def test_a_trace_that_the_engine_does_not_follow_is_rejected(monkeypatch):
    monkeypatch.setattr(burt.transition, "OPENING_BANK", 50_000)
    with pytest.raises(ReplayError, match="leaves the spec at bet 5"):
        replay(Rules(fair=True), [Action(BET, 5)], lambda step: False)
