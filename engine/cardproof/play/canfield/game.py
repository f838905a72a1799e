"""One game as it has been played, and a player's record of games."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from cardproof.canfield import Move, Rules, State, deal


@dataclass(frozen=True, slots=True)
class Game:
    seed: int
    moves: tuple[Move, ...]
    state: State
    assisted: bool

    @staticmethod
    def dealt(
        seed: int, rules: Rules, moves: Iterable[Move] = (), *, assisted: bool = False
    ) -> "Game":
        game = Game(seed, (), deal(seed=seed, rules=rules), assisted)
        played, state = tuple(moves), game.state
        for move in played:
            state = state.apply(move)
        return replace(game, moves=played, state=state)

    @property
    def rules(self) -> Rules:
        return self.state.rules

    def after(self, move: Move) -> "Game":
        return replace(self, moves=(*self.moves, move), state=self.state.apply(move))

    def undone(self) -> "Game":
        return Game.dealt(self.seed, self.rules, self.moves[:-1], assisted=True)


@dataclass(frozen=True, slots=True)
class Record:
    """The counts and `net` cover finished games. The last unfinished game is the one in play."""

    games: int = 0
    wins: int = 0
    assisted: int = 0
    net: int = 0
    unfinished: tuple[Game, ...] = ()

    @property
    def total(self) -> int:
        """The running total. A pack is paid for when it is dealt, so unfinished games count."""
        return self.net + sum(game.state.net for game in self.unfinished)

    def with_new(self, game: Game) -> "Record":
        return replace(self, unfinished=(*self.unfinished, game))

    def with_current(self, game: Game) -> "Record":
        return replace(self, unfinished=(*self.unfinished[:-1], game))

    def resuming(self, seed: int | None, rules: Rules | None) -> "Record | None":
        """Bring the latest unfinished game with this seed and these rules into play."""
        for index, game in reversed(list(enumerate(self.unfinished))):
            if seed in (None, game.seed) and rules in (None, game.rules):
                others = self.unfinished[:index] + self.unfinished[index + 1 :]
                return replace(self, unfinished=(*others, game))
        return None

    def finished(self) -> "Record":
        """Score the game in play."""
        game = self.unfinished[-1]
        return Record(
            self.games + 1,
            self.wins + game.state.is_won,
            self.assisted + game.assisted,
            self.net + game.state.net,
            self.unfinished[:-1],
        )
