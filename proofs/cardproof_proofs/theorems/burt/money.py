"""The balances and the end of the game."""

from cardproof_proofs.burt.unknowns import any_rules, any_table, of_every_table
from cardproof_proofs.logic.claims import Claim, theorem
from cardproof_spec.burt.play import may_bet
from cardproof_spec.burt.table import BETTING, FAIR, OVER
from cardproof_spec.logic import And, Iff, Implies, Or


@theorem
def the_balances_sum_to_200000() -> Claim:
    """Under both rule sets, the two balances always sum to $200,000."""
    table = any_table()
    return of_every_table(any_rules(), table, table.player_bank + table.computer_bank == 200_000)


@theorem
def fair_has_no_debts() -> Claim:
    """Under `fair`, no balance goes below 0."""
    table = any_table()
    return of_every_table(FAIR, table, And(table.player_bank >= 0, table.computer_bank >= 0))


@theorem
def fair_ends_exactly_at_zero() -> Claim:
    """Under `fair`, the game is over exactly when a balance is 0."""
    table = any_table()
    broke = Or(table.player_bank == 0, table.computer_bank == 0)
    return of_every_table(FAIR, table, Iff(table.phase == OVER, broke))


@theorem
def fair_always_takes_a_dollar() -> Claim:
    """Under `fair`, a table that waits for a bet accepts $1, so play is never blocked."""
    table = any_table()
    return of_every_table(FAIR, table, Implies(table.phase == BETTING, may_bet(FAIR, table, 1)))
