"""The course of play: asking, playing, the tally. It holds no rules and draws nothing."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import Protocol, TypeVar

from cardproof.canfield import Move, Rules
from cardproof.canfield.moves import DEAL, REDEAL
from cardproof.display.words import counted, refusal_in_words
from cardproof.errors import CardproofError, FileError, IllegalMoveError
from cardproof.play.canfield import advice, remarks
from cardproof.play.canfield.advice import Plan
from cardproof.play.canfield.export import export
from cardproof.play.canfield.game import Game
from cardproof.play.canfield.picker import PICKER_KEYS, Picker
from cardproof.play.canfield.store import Store
from cardproof.play.canvas import Spot
from cardproof.play.chance import random_seed
from cardproof.solver import Verdict
from cardproof.solver.limits import Progress

_T = TypeVar("_T")


class Stage(Enum):
    ASKING = auto()
    FINDING_DEAL = auto()
    PLAYING = auto()
    TALLY = auto()


class Background(Protocol):
    """Runs one search at a time, away from the interface."""

    def start(self, search: Callable[[Progress], _T], done: Callable[[_T], None]) -> None: ...

    def cancel(self) -> None: ...


class Controller:
    def __init__(self, store: Store, background: Background) -> None:
        self.store, self._background = store, background
        self.stage = Stage.ASKING
        self.game: Game | None = None
        self.picker = Picker()
        self.hint: Move | None = None
        self.message = ""
        self.is_refusal = False
        self.notice: tuple[str, ...] = ()
        """A title and paragraphs, shown until the player has read them."""
        self.exports: list[str] = []
        self.next_seed: int | None = None
        self.wants_winnable = False
        self._next_rules = Rules()
        self._before_tally = store.record
        self._plan: Plan | None = None
        self._is_thinking = False

    def begin(self, seed: int | None, rules: Rules | None, *, winnable: bool) -> None:
        """Resume the saved game that fits the request, or else start on a new one."""
        if self.store.damage:
            self.notice = ("The saved game is damaged", self.store.damage)
        elif self.store.trouble:
            reason = f"You can play, but nothing is saved: {self.store.trouble}."
            self.notice = ("Not saving", reason)
        if not winnable and self._resume(seed, rules):
            return
        self.next_seed, self.wants_winnable = seed, winnable
        if rules is not None:
            self._next_rules = rules
            self._start()

    def press(self, spot: Spot) -> None:
        if self.notice:
            if spot.key in ("enter", "escape", "space"):
                self.notice = ()
        elif self.stage is Stage.PLAYING and self.game is not None:
            self._press_in_play(self.game, spot)
        elif self.stage is Stage.TALLY and self.game is not None:
            self._press_in_tally(self.game, spot.key)
        elif self.stage is Stage.ASKING:
            self._press_in_question(spot.key)
        elif spot.key == "escape":
            self._background.cancel()
            self.stage = Stage.ASKING if self.game is None else Stage.TALLY

    def _refuse(self, reason: str) -> None:
        self.message, self.is_refusal = reason, True

    def _press_in_question(self, key: str) -> None:
        if key in ("1", "3"):
            passes = 1 if key == "1" else None
            self._next_rules = replace(self._next_rules, draw=int(key), passes=passes)
            self._start()
        elif key == "k" and self.next_seed is None:
            self.wants_winnable = not self.wants_winnable
        elif key == "escape" and self.game is not None:
            self.stage = Stage.TALLY

    def _press_in_tally(self, game: Game, key: str) -> None:
        if key in ("s", "k"):
            self.wants_winnable = key == "k"
            self._start()
        elif key == "c":
            self.stage = Stage.ASKING
        elif key == "r":
            self._resume(None, None)
        elif key == "x":
            self._export(game)
        elif key == "b" and not game.state.is_won:
            self.store.keep(self._before_tally)
            self.stage = Stage.PLAYING

    def _press_in_play(self, game: Game, spot: Spot) -> None:
        hint, was_busy = self.hint, self.picker.is_busy or self._is_thinking
        actions: dict[str, Callable[[], None]] = {
            "space": lambda: self._play(game, DEAL if game.state.stock else REDEAL),
            "enter": lambda: None if hint is None else self._play(game, hint),
            "escape": lambda: None if was_busy else self._end(),
            "u": lambda: self._undo(game),
            "?": lambda: self._consult(game, for_hint=True),
            "w": lambda: self._consult(game, for_hint=False),
            "x": lambda: self._export(game),
        }
        if spot.key not in actions and spot.key not in PICKER_KEYS:
            return
        self._background.cancel()
        self.message, self.is_refusal, self._is_thinking = "", False, False
        try:
            if spot.key in actions:
                self.hint = None
                self.picker.clear()
                actions[spot.key]()
            elif (move := self.picker.press(game.state, spot)) is not None:
                self._play(game, move)
        except IllegalMoveError as error:
            self._refuse(refusal_in_words(error))
        except CardproofError as error:
            self._refuse(str(error))

    def _start(self) -> None:
        seed, rules = self.next_seed, self._next_rules
        self.next_seed = None
        if not self.wants_winnable:
            self._open(Game.dealt(random_seed() if seed is None else seed, rules))
            return

        def found(winnable: tuple[int, Plan]) -> None:
            seed, self._plan = winnable
            self._open(Game.dealt(seed, rules, assisted=True))
            self.message = f"The solver, which sees the hidden cards, can win this. {self.message}"

        self.stage = Stage.FINDING_DEAL
        self._background.start(partial(advice.find_winnable_deal, rules), found)

    def _open(self, game: Game) -> None:
        waiting = self.store.record.unfinished
        self.store.keep(self.store.record.with_new(game))
        self._show(game)
        if waiting:
            self.message = (
                f"Your unfinished game (seed {waiting[-1].seed}) is kept: "
                "R resumes it after this one."
            )

    def _resume(self, seed: int | None, rules: Rules | None) -> bool:
        record = self.store.record.resuming(seed, rules)
        if record is None:
            return False
        self.store.keep(record)
        game = record.unfinished[-1]
        self._show(game)
        self.message = f"Your unfinished game is resumed, after {counted(len(game.moves), 'move')}."
        return True

    def _show(self, game: Game) -> None:
        self.game, self.stage, self._next_rules = game, Stage.PLAYING, game.rules
        self.message, self.is_refusal, self.wants_winnable = "", False, False

    def _update(self, game: Game) -> None:
        self.game, self.hint = game, None
        record = self.store.record.with_current(game)
        if game.state.is_won:
            record, self.stage = record.finished(), Stage.TALLY
        self.store.keep(record)

    def _play(self, game: Game, move: Move) -> None:
        self._update(game.after(move))

    def _undo(self, game: Game) -> None:
        if game.moves:
            self._update(game.undone())
        else:
            self._refuse("There is no move to undo.")

    def _end(self) -> None:
        self._before_tally, self.stage = self.store.record, Stage.TALLY
        self.store.keep(self.store.record.finished())

    def _consult(self, game: Game, *, for_hint: bool) -> None:
        state = game.state

        def tell(plan: Plan) -> None:
            self._plan, self._is_thinking = plan, False
            if not game.assisted:
                self._update(replace(game, assisted=True))
            self.hint = plan.next_move.get(state) if for_hint else None
            self.message = (remarks.hint if for_hint else remarks.outlook)(state, plan)

        known = self._plan
        if (
            known is not None
            and state in known.next_move
            and (for_hint or known.result.verdict is not Verdict.UNKNOWN)
        ):
            tell(known)
        else:
            self.message, self._is_thinking = "The solver is thinking… Esc stops it.", True
            self._background.start(partial(advice.make_plan, state), tell)

    def _export(self, game: Game) -> None:
        try:
            command = export(game, Path())
        except FileError as first_failure:
            try:
                command = export(game, self.store.path.parent)
            except FileError as error:
                self.notice = ("Not exported", str(first_failure), str(error))
                return
        self.exports.append(command)
        self.notice = ("Exported", "To have the solver review this game, run:", "", command)
