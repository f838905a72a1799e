"""The game in play: what each key does to it, and what the player is being told."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate

from cardproof.canfield import Move, State
from cardproof.canfield.moves import DEAL, REDEAL, TO_FOUNDATION
from cardproof.display.words import refusal_in_words
from cardproof.errors import CardproofError, IllegalMoveError, InvalidInputError
from cardproof.play.canfield.adviser import Adviser, Hint
from cardproof.play.canfield.endings import finishing_moves
from cardproof.play.canfield.game import Game
from cardproof.play.canfield.history import History
from cardproof.play.canfield.keys import Grip, lowest_card_up
from cardproof.play.canfield.picker import PICKER_KEYS, Picker
from cardproof.play.canfield.store import Store
from cardproof.play.canvas import Spot


class Table:
    def __init__(self, store: Store, adviser: Adviser, game: Game, message: str = "") -> None:
        self._store, self._adviser, self._history = store, adviser, History(game)
        self.game, self.message = game, message
        self.is_refusal = False
        self.picker = Picker()
        self.hint: Hint | None = None
        self.finale: list[State] = []
        """The positions still to be shown of a game that has finished by itself."""
        self._is_thinking = False

    @property
    def is_busy(self) -> bool:
        return self.picker.is_busy or self._is_thinking

    def press(self, spot: Spot) -> None:
        hint, grip = self.hint, self.picker.grip
        actions: dict[str, Callable[[], None]] = {
            "space": lambda: self._deal(hint),
            "enter": lambda: self._follow(hint),
            "l": lambda: self._send_up(grip),
            "u": lambda: self._update(self._history.undo(self.game)),
            "r": lambda: self._update(self._history.redo(self.game)),
            "?": lambda: self._ask_for_hint(is_fair=True),
            "p": lambda: self._ask_for_hint(is_fair=False),
            "w": self._ask_for_outlook,
        }
        if spot.key == "enter" and self._is_thinking:
            return  # it came too early for the hint, and must not cancel it
        try:
            if spot.key in actions:
                self.settle()
                actions[spot.key]()
            elif spot.key in PICKER_KEYS:
                self._fall_silent()
                if (move := self.picker.press(self.game.state, spot)) is not None:
                    self._play([move])
        except IllegalMoveError as error:
            self.refuse(refusal_in_words(error))
        except CardproofError as error:
            self.refuse(str(error))

    def settle(self) -> None:
        """Put down any card, and drop any hint, message or search."""
        self._fall_silent()
        self.hint = None
        self.picker.clear()

    def refuse(self, reason: str) -> None:
        self.message, self.is_refusal = reason, True

    def restart(self) -> None:
        self._update(self._history.restart(self.game))
        self.message = "Back at the start of this deal. R redoes your moves."

    def _fall_silent(self) -> None:
        self._adviser.stop()
        self.message, self.is_refusal, self._is_thinking = "", False, False

    def _update(self, game: Game) -> None:
        self.game, self.hint = game, None
        record = self._store.record.with_current(game)
        self._store.keep(record.finished() if game.state.is_won else record)

    def _play(self, moves: Sequence[Move]) -> None:
        game = self._history.play(self.game, moves)
        finish = finishing_moves(game.view)
        states = accumulate(finish, State.apply, initial=game.state)
        self.finale = [state for state, move in zip(states, finish, strict=False) if move.card]
        self._update(game.after(finish))

    def _deal(self, hint: Hint | None) -> None:
        move = DEAL if self.game.state.stock else REDEAL
        self._play([move])
        if hint is not None and hint.step[0] == move and hint.step[1:]:
            self.hint = replace(hint, step=hint.step[1:])

    def _send_up(self, grip: Grip | None) -> None:
        move = lowest_card_up(self.game.state) if grip is None else TO_FOUNDATION[grip.card]
        if move is None:
            raise InvalidInputError("No card can go up to a foundation now.")
        self._play([move])

    def _follow(self, hint: Hint | None) -> None:
        if hint is not None:
            self._play(hint.step)
            if not self.game.state.is_won:
                self._ask_for_hint(is_fair=hint.is_fair)

    def _ask_for_hint(self, *, is_fair: bool) -> None:
        self._think("The fair player" if is_fair else "The solver")
        if is_fair:
            self._adviser.fair_hint(self.game.view, self._hear)
        else:
            self._adviser.all_seeing_hint(self.game.state, self._hear)

    def _ask_for_outlook(self) -> None:
        self._think("The solver")
        self._adviser.outlook(self.game.state, self._hear)

    def _think(self, who: str) -> None:
        self.message, self._is_thinking = f"{who} is thinking… Esc stops it.", True

    def _hear(self, answer: Hint | str) -> None:
        self._is_thinking = False
        if not self.game.assisted:
            self._update(replace(self.game, assisted=True))
        self.hint, self.message = (answer, "") if isinstance(answer, Hint) else (None, answer)
