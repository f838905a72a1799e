"""A game in progress: its moves, undo and redo, and help. Every change is saved at once."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from cardproof.canfield import Move, State
from cardproof.errors import InvalidInputError
from cardproof.playing.canfield.adviser import Adviser, Hint, Listener
from cardproof.playing.canfield.endings import finishing_moves
from cardproof.playing.canfield.game import Game, Record
from cardproof.playing.store import Keeper


class GameInProgress:
    """Undo and redo go by what one call of `play` played. Only the moves that stand are saved."""

    def __init__(self, store: Keeper[Record], adviser: Adviser, game: Game) -> None:
        self._store, self.adviser, self.game = store, adviser, game
        self._done: list[Sequence[Move]] = [(move,) for move in game.moves]
        self._undone: list[Sequence[Move]] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def play(self, moves: Sequence[Move]) -> list[State]:
        """If the game then finishes by itself, gives the position before each card goes up."""
        game = self.game.after(moves)
        self._done.append(moves)
        self._undone.clear()
        finish = finishing_moves(game.view)
        self._keep(game.after(finish))
        states = accumulate(finish, State.apply, initial=game.state)
        return [state for state, move in zip(states, finish, strict=False) if move.card]

    def undo(self) -> None:
        if not self._done:
            raise InvalidInputError("There is no move to undo.")
        self._undone.append(self._done.pop())
        self._keep(self.game.rewound(len(self.game.moves) - len(self._undone[-1])))

    def redo(self) -> None:
        if not self._undone:
            raise InvalidInputError("There is no move to redo.")
        self._done.append(self._undone.pop())
        self._keep(self.game.after(self._done[-1]))

    def restart(self) -> None:
        self._undone += reversed(self._done)
        self._done.clear()
        self._keep(self.game.rewound(0))

    def ask_for_hint(self, tell: Listener, *, is_fair: bool) -> None:
        if is_fair:
            self.adviser.fair_hint(self.game.view, self._as_help(tell))
        else:
            self.adviser.all_seeing_hint(self.game.state, self._as_help(tell))

    def ask_for_outlook(self, tell: Listener) -> None:
        self.adviser.outlook(self.game.state, self._as_help(tell))

    def count_as_assisted(self) -> None:
        if not self.game.assisted:
            self._keep(replace(self.game, assisted=True))

    def _as_help(self, tell: Listener) -> Listener:
        """A game counts as assisted from when an answer comes."""

        def hear(answer: Hint | str) -> None:
            self.count_as_assisted()
            tell(answer)

        return hear

    def _keep(self, game: Game) -> None:
        self.game, record = game, self._store.record.with_current(game)
        self._store.keep(record.finished() if game.state.is_won else record)
