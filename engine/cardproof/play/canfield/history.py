"""Undo and redo, by what one key played. Only the moves that stand are saved."""

from collections.abc import Sequence

from cardproof.canfield import Move
from cardproof.errors import InvalidInputError
from cardproof.play.canfield.game import Game


class History:
    def __init__(self, game: Game) -> None:
        self._done: list[Sequence[Move]] = [(move,) for move in game.moves]
        self._undone: list[Sequence[Move]] = []

    def play(self, game: Game, moves: Sequence[Move]) -> Game:
        after = game.after(moves)
        self._done.append(moves)
        self._undone.clear()
        return after

    def undo(self, game: Game) -> Game:
        if not self._done:
            raise InvalidInputError("There is no move to undo.")
        self._undone.append(self._done.pop())
        return game.rewound(len(game.moves) - len(self._undone[-1]))

    def redo(self, game: Game) -> Game:
        if not self._undone:
            raise InvalidInputError("There is no move to redo.")
        self._done.append(self._undone.pop())
        return game.after(self._done[-1])

    def restart(self, game: Game) -> Game:
        self._undone += reversed(self._done)
        self._done.clear()
        return game.rewound(0)
