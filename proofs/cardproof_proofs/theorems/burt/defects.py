"""Three safety claims, each proved under `fair` and refuted under `original`.

A refutation is a game from a new table, and is replayed on the engine as it is reported.
"""

from cardproof_proofs.burt.traces import lead_up, never_broken
from cardproof_proofs.burt.unknowns import any_step, of_every_step
from cardproof_proofs.logic.claims import Claim, false_claim, theorem
from cardproof_spec.burt.cards import size
from cardproof_spec.burt.play import Step
from cardproof_spec.burt.table import BET, FAIR, ORIGINAL, OVER
from cardproof_spec.logic import And, Between, Bool, Implies


def _winner_does_not_pay(step: Step) -> Bool:
    before, after = step.before, step.after
    return And(
        Implies(step.player_wins, after.player_bank >= before.player_bank),
        Implies(step.player_loses, after.computer_bank >= before.computer_bank),
    )


def _computer_covers_the_bet(step: Step) -> Bool:
    return Implies(step.action.kind == BET, step.action.what <= step.before.computer_bank)


def _play_stops_below_1(step: Step) -> Bool:
    after = step.after
    return Implies(after.phase != OVER, And(after.player_bank >= 1, after.computer_bank >= 1))


@theorem
def fair_winner_never_pays() -> Claim:
    """Under `fair`, the winner of a hand never pays the loser."""
    step = any_step(FAIR)
    return of_every_step(step, _winner_does_not_pay(step))


@false_claim
def original_winner_never_pays() -> Claim:
    """Under `original`, the winner of a hand never pays the loser."""
    return never_broken(ORIGINAL, _winner_does_not_pay)


@theorem
def fair_computer_covers_every_bet() -> Claim:
    """Under `fair`, no bet exceeds the computer's balance."""
    step = any_step(FAIR)
    return of_every_step(step, _computer_covers_the_bet(step))


@false_claim
def original_computer_covers_every_bet() -> Claim:
    """Under `original`, no bet exceeds the computer's balance.

    Ten large wins lead up to the bet, which shows that this defect needs no negative one.
    """

    def large_win(step: Step) -> Bool:
        has_six_cards = size(step.played.player + step.played.computer) == 6
        return And(step.player_wins, Between(9_001, step.gain, 9_999), has_six_cards)

    return never_broken(ORIGINAL, _computer_covers_the_bet, lead_up(ORIGINAL, [large_win] * 10))


@theorem
def fair_play_stops_below_1() -> Claim:
    """Under `fair`, play never goes on with a balance below $1."""
    step = any_step(FAIR)
    return of_every_step(step, _play_stops_below_1(step))


@false_claim
def original_play_stops_below_1() -> Claim:
    """Under `original`, play never goes on with a balance below $1."""
    return never_broken(ORIGINAL, _play_stops_below_1)
