"""The rules of play."""

from dataclasses import dataclass
from functools import cached_property

from cardproof_spec.burt.cards import NO_CARD, given_card, is_card, size, total
from cardproof_spec.burt.table import (
    BET,
    BETTING,
    CHOOSING,
    COMPUTER_DRAWS,
    DEAL,
    DEALING,
    DRAW,
    OVER,
    PLAYER_DRAWS,
    SHOWDOWN,
    STAND,
    TABLE_LIMIT,
    Action,
    Rules,
    Table,
)
from cardproof_spec.logic import And, Between, Bool, Either, If, Implies, Int, Not, Or


def may_bet(rules: Rules, table: Table, amount: Int) -> Bool:
    return And(
        table.phase == BETTING,
        amount <= TABLE_LIMIT,
        amount <= table.player_bank,
        Implies(rules.fair, Between(1, amount, table.computer_bank)),
    )


def may_deal(table: Table, card: Int) -> Bool:
    return And(table.needs_card, is_card(card), Not(table.has_used(card)))


@dataclass(frozen=True)
class Step:
    """One action at a table. All but `is_legal` have a meaning only if it is legal."""

    rules: Rules
    before: Table
    action: Action

    @cached_property
    def is_legal(self) -> Bool:
        kind, what = self.action.kind, self.action.what
        return Or(
            And(kind == BET, may_bet(self.rules, self.before, what)),
            And(kind == DEAL, may_deal(self.before, what)),
            And(Or(kind == DRAW, kind == STAND), self.before.phase == CHOOSING),
        )

    @cached_property
    def played(self) -> Table:
        """The table once the bet or the card is down, before any settlement."""
        table, kind, what = self.before, self.action.kind, self.action.what
        is_deal = kind == DEAL
        to_player = Or(size(table.player) < 2, table.phase == PLAYER_DRAWS)
        player = given_card(table.player, what, when=And(is_deal, to_player))
        computer = given_card(table.computer, what, when=And(is_deal, Not(to_player)))
        computer_replies = If(total(computer) < total(player), COMPUTER_DRAWS, SHOWDOWN)
        phase = table.phase
        for happened, next_phase in (
            (kind == BET, DEALING),
            (And(table.phase == DEALING, size(computer) == 2), CHOOSING),
            (kind == DRAW, PLAYER_DRAWS),
            (Or(kind == STAND, table.phase == PLAYER_DRAWS), computer_replies),
            (table.phase == COMPUTER_DRAWS, SHOWDOWN),
        ):
            phase = If(happened, next_phase, phase)
        return Table(
            phase=phase,
            player_bank=table.player_bank,
            computer_bank=table.computer_bank,
            stake=If(kind == BET, what, table.stake),
            player=player,
            computer=computer,
            used=tuple(Or(old, And(is_deal, what == card)) for card, old in enumerate(table.used)),
            shuffles=table.shuffles,
        )

    @cached_property
    def settles(self) -> Bool:
        return self.played.phase == SHOWDOWN

    @cached_property
    def player_wins(self) -> Bool:
        return And(self.settles, total(self.played.player) > total(self.played.computer))

    @cached_property
    def player_loses(self) -> Bool:
        return And(self.settles, total(self.played.player) < total(self.played.computer))

    @cached_property
    def is_push(self) -> Bool:
        return And(self.settles, total(self.played.player) == total(self.played.computer))

    @cached_property
    def gain(self) -> Int:
        """What the computer pays the player."""
        stake = self.played.stake
        return If(self.player_wins, stake, If(self.player_loses, -stake, 0))

    @cached_property
    def ends_game(self) -> Bool:
        player = self.before.player_bank + self.gain
        computer = self.before.computer_bank - self.gain
        return Either(
            self.rules.fair,
            And(self.settles, Or(player == 0, computer == 0)),
            Or(And(self.player_loses, player < 1), And(self.player_wins, computer < 1)),
        )

    @cached_property
    def reshuffles(self) -> Bool:
        is_due = self.played.cards_used > self.rules.reshuffle_after
        return And(self.settles, Not(self.ends_game), is_due)

    @cached_property
    def after(self) -> Table:
        table, keeps_pack = self.played, Not(self.reshuffles)
        return Table(
            phase=If(self.ends_game, OVER, If(self.settles, BETTING, table.phase)),
            player_bank=table.player_bank + self.gain,
            computer_bank=table.computer_bank - self.gain,
            stake=If(self.settles, 0, table.stake),
            player=tuple(If(self.settles, NO_CARD, card) for card in table.player),
            computer=tuple(If(self.settles, NO_CARD, card) for card in table.computer),
            used=tuple(And(is_used, keeps_pack) for is_used in table.used),
            shuffles=table.shuffles + If(self.reshuffles, 1, 0),
        )
