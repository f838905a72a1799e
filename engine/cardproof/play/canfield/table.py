"""The game in play: what each key does to it, and what the player is being told."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from cardproof.canfield import Move, State
from cardproof.canfield.moves import DEAL, REDEAL, TO_FOUNDATION
from cardproof.display.canfield.words import refusal_in_words
from cardproof.errors import CardproofError, IllegalMoveError, InvalidInputError
from cardproof.play.canfield.keys import Grip, lowest_card_up
from cardproof.play.canfield.picker import PICKER_KEYS, Picker
from cardproof.play.canvas import Spot
from cardproof.playing.canfield.adviser import Hint
from cardproof.playing.canfield.game import Game
from cardproof.playing.canfield.progress import GameInProgress


class Table:
    def __init__(self, progress: GameInProgress, message: str = "") -> None:
        self.progress, self.message = progress, message
        self.is_refusal = False
        self.picker = Picker()
        self.hint: Hint | None = None
        self.finale: list[State] = []
        """The positions still to be shown of a game that has finished by itself."""
        self.is_reviewed = False
        """Then to play on is to play with help."""
        self._is_thinking = False

    @property
    def game(self) -> Game:
        return self.progress.game

    @property
    def is_busy(self) -> bool:
        return self.picker.is_busy or self._is_thinking

    def press(self, spot: Spot) -> None:
        hint, grip = self.hint, self.picker.grip
        actions: dict[str, Callable[[], None]] = {
            "space": lambda: self._deal(hint),
            "enter": lambda: self._follow(hint),
            "l": lambda: self._send_up(grip),
            "u": self.progress.undo,
            "r": self.progress.redo,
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
        self.progress.restart()
        self.message = "Back at the start of this deal. R redoes your moves."

    def _fall_silent(self) -> None:
        self.progress.adviser.stop()
        self.message, self.is_refusal, self._is_thinking = "", False, False

    def _play(self, moves: Sequence[Move]) -> None:
        self.finale, self.hint = self.progress.play(moves), None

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
        self.progress.ask_for_hint(self._hear, is_fair=is_fair)

    def _ask_for_outlook(self) -> None:
        self._think("The solver")
        self.progress.ask_for_outlook(self._hear)

    def _think(self, who: str) -> None:
        self.message, self._is_thinking = f"{who} is thinking… Esc stops it.", True

    def _hear(self, answer: Hint | str) -> None:
        self._is_thinking = False
        self.hint, self.message = (answer, "") if isinstance(answer, Hint) else (None, answer)
