"""A game as it is saved: a seed and the player's actions, which the engine can play again."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Final

from cardproof.burt import Dealer, Rules, Table, new_table

DRAW: Final = "draw"
STAND: Final = "stand"

Action = int | str
"""A bet in dollars, `DRAW` or `STAND`."""


@dataclass(frozen=True, slots=True)
class Game:
    dealer: Dealer
    table: Table
    actions: tuple[Action, ...] = ()

    @staticmethod
    def new(seed: int, rules: Rules) -> "Game":
        return Game(Dealer(seed), new_table(rules))

    def after(self, actions: Iterable[Action]) -> "Game":
        table, added = self.table, tuple(actions)
        for action in added:
            asked = (
                table.bet(action) if isinstance(action, int) else table.choose(draw=action == DRAW)
            )
            table = self.dealer.serve(asked)
        return Game(self.dealer, table, self.actions + added)

    @property
    def hands(self) -> int:
        """Those that are finished."""
        return len(self.actions) // 2

    def fits(self, seed: int | None, rules: Rules | None) -> bool:
        return seed in (None, self.dealer.seed) and rules in (None, self.table.rules)


@dataclass(frozen=True, slots=True)
class Record:
    games: int = 0
    """Those that were played out or given up."""
    wins: int = 0
    unfinished: tuple[Game, ...] = ()
    """The one played most recently comes last."""

    def with_played(self, game: Game) -> "Record":
        if game.table.is_over:
            return self.with_ended(game)
        return replace(self, unfinished=(*self._others(game), game))

    def with_ended(self, game: Game) -> "Record":
        has_won = game.table.is_over and game.table.computer_bank < 1
        return Record(self.games + 1, self.wins + has_won, self._others(game))

    def _others(self, game: Game) -> tuple[Game, ...]:
        seed, rules = game.dealer.seed, game.table.rules
        return tuple(other for other in self.unfinished if not other.fits(seed, rules))
