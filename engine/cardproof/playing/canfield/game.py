"""One game as it has been played, and a player's record of games."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from cardproof.canfield import Move, Rules, State, View
from cardproof.playing.canfield.origin import Deal


@dataclass(frozen=True, slots=True)
class Game:
    deal: Deal
    moves: tuple[Move, ...]
    state: State
    view: View
    """What `moves` have shown. It keeps nothing that was seen by a move since taken back."""
    assisted: bool

    @staticmethod
    def dealt(deal: Deal, moves: Iterable[Move] = (), *, assisted: bool = False) -> "Game":
        return Game(deal, (), deal.start, View.of(deal.start), assisted).after(moves)

    @property
    def rules(self) -> Rules:
        return self.state.rules

    def after(self, moves: Iterable[Move]) -> "Game":
        played, state, view = tuple(moves), self.state, self.view
        for move in played:
            state = state.apply(move)
            view = view.follow(move, state)
        return replace(self, moves=self.moves + played, state=state, view=view)

    def rewound(self, moves_kept: int) -> "Game":
        return Game.dealt(self.deal, self.moves[:moves_kept], assisted=True)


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

    def resuming(
        self, is_wanted: Callable[[Deal], bool], moves: tuple[Move, ...] = ()
    ) -> "Record | None":
        """Bring the latest unfinished game of a wanted deal into play; with `moves`, of those."""
        for index, game in reversed(list(enumerate(self.unfinished))):
            if is_wanted(game.deal) and moves in ((), game.moves):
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
