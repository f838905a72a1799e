"""How a hand is played and decided."""

from cardproof_proofs.burt.unknowns import any_rules, any_step, of_every_step
from cardproof_proofs.logic.claims import Claim, theorem
from cardproof_spec.burt.cards import size, total
from cardproof_spec.burt.table import DEAL
from cardproof_spec.logic import And, Between, If, Iff, Implies


@theorem
def the_computer_draws_at_most_once() -> Claim:
    """Every card dealt joins a hand, and the computer's third card ends the hand."""
    step = any_step(any_rules())
    before, played = step.before, step.played
    added = size(played.player + played.computer) - size(before.player + before.computer)
    return of_every_step(
        step,
        {
            "no card is lost": added == If(step.action.kind == DEAL, 1, 0),
            "the third card settles": Implies(size(played.computer) == 3, step.settles),
        },
    )


@theorem
def the_computer_draws_exactly_when_behind() -> Claim:
    """At settlement the computer has a third card exactly if its two were behind the player."""
    step = any_step(any_rules())
    player, computer = step.played.player, step.played.computer
    drew_if_behind = Iff(size(computer) == 3, total(computer[:2]) < total(player))
    return of_every_step(
        step, Implies(step.settles, And(Between(2, size(computer), 3), drew_if_behind))
    )


@theorem
def one_outcome_holds() -> Claim:
    """A settled hand is exactly one of won, lost and pushed, and an unsettled hand is none."""
    step = any_step(any_rules())
    outcomes = sum(If(each, 1, 0) for each in (step.player_wins, step.player_loses, step.is_push))
    return of_every_step(step, outcomes == If(step.settles, 1, 0))
