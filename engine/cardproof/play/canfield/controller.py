"""The course of play: asking, playing, the tally. It holds no rules and draws nothing."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from pathlib import Path

from cardproof.canfield import Rules, View
from cardproof.display.canfield.solution import PlayedGame
from cardproof.errors import FileError
from cardproof.play.art import fitted
from cardproof.play.canfield.remarks import review_pages
from cardproof.play.canfield.table import Table
from cardproof.play.canvas import Spot
from cardproof.player.grade import MEANINGS
from cardproof.playing.canfield import advice
from cardproof.playing.canfield.advice import Plan
from cardproof.playing.canfield.adviser import Adviser, Background
from cardproof.playing.canfield.export import export
from cardproof.playing.canfield.game import Game
from cardproof.playing.canfield.origin import Deal
from cardproof.playing.canfield.progress import GameInProgress
from cardproof.playing.canfield.reviews import reviewed
from cardproof.playing.canfield.store import Store
from cardproof.playing.chance import random_seed
from cardproof.words import counted

_CLOSING_KEYS = ("enter", "escape", "space")


class Stage(Enum):
    ASKING = auto()
    FINDING_DEAL = auto()
    PLAYING = auto()
    READING_RULES = auto()
    READING_KEYS = auto()
    CONFIRMING_RESTART = auto()
    FINISHING = auto()
    TALLY = auto()
    REVIEWING = auto()


class Controller:
    def __init__(self, store: Store, background: Background) -> None:
        self.store, self._background = store, background
        self.stage = Stage.ASKING
        self.table: Table | None = None
        self.notices: list[tuple[str, ...]] = []
        """Each is a title and paragraphs. The first is shown until the player has read it."""
        self.exports: list[str] = []
        self.next_seed: int | None = None
        self.wants_winnable = False
        self.grade: str | None = None
        """Of every new deal, unless one is asked for as merely winnable."""
        self._next_rules = Rules()
        self._before_tally = store.record
        if store.damage:
            self.notices.append(("The saved game is damaged", store.damage))
        elif store.trouble:
            reason = f"You can play, but nothing is saved: {store.trouble}."
            self.notices.append(("Not saving", reason))

    @property
    def game(self) -> Game | None:
        return None if self.table is None else self.table.game

    def begin(
        self, seed: int | None, rules: Rules | None, *, winnable: bool, grade: str | None = None
    ) -> None:
        """Resume the saved game that fits the request, or else start on a new one."""

        def fits(deal: Deal) -> bool:
            has_the_seed = seed is None or (deal.kind, deal.name) == ("seed", seed)
            return has_the_seed and rules in (None, deal.start.rules)

        if not (winnable or grade) and self._resume(fits):
            return
        self.next_seed, self.wants_winnable, self.grade = seed, winnable, grade
        if rules is not None:
            self._next_rules = rules
            self._start()

    def begin_with(self, deal: Deal, warnings: Sequence[str] = ()) -> None:
        self.notices += [("Check the file", warning) for warning in warnings]
        if self._resume(deal.is_same):
            return
        if deal.kind == "file":
            reason = "A file shows every card, so this game counts as assisted."
            self._open(Game.dealt(deal, assisted=True), reason)
        else:
            self._open(Game.dealt(deal))

    def press(self, spot: Spot) -> None:
        key, table = spot.key, self.table
        if self.notices:
            if key in _CLOSING_KEYS:
                del self.notices[0]
        elif self.stage is Stage.ASKING:
            self._press_in_question(key)
        elif self.stage in (Stage.FINDING_DEAL, Stage.REVIEWING) or table is None:
            if key == "escape":
                self._background.cancel()
                self.stage = Stage.ASKING if table is None else Stage.TALLY
        elif self.stage is Stage.PLAYING:
            self._press_in_play(table, spot)
        elif self.stage is Stage.TALLY:
            self._press_in_tally(table, key)
        elif self.stage is Stage.FINISHING:
            if key in ("enter", "escape"):
                self.stage = Stage.TALLY
        else:
            self._press_in_dialog(table, key)

    def show_next_card(self) -> None:
        """Move the picture of a finishing game on. The win is already scored and saved."""
        if self.stage is Stage.FINISHING and self.table is not None:
            del self.table.finale[0]
            if not self.table.finale:
                self.stage = Stage.TALLY

    def search_refused(self, reason: str) -> None:
        if self.stage is Stage.REVIEWING:
            self.stage = Stage.TALLY
            self.notices.append(("No review", f"None can be made: {reason}."))
        elif self.stage is Stage.FINDING_DEAL or self.table is None:
            self.stage = Stage.ASKING if self.table is None else Stage.TALLY
            kind = self.grade if self.grade and not self.wants_winnable else "winnable"
            self.wants_winnable, self.grade = False, None
            self.notices.append((f"No {kind} deal", f"None can be looked for: {reason}."))
        else:
            self.table.settle()
            self.table.refuse(f"No answer: {reason}.")

    def _press_in_question(self, key: str) -> None:
        if key in ("1", "3"):
            passes = 1 if key == "1" else None
            self._next_rules = replace(self._next_rules, draw=int(key), passes=passes)
            self._start()
        elif key == "k" and self.next_seed is None:
            self.wants_winnable = not self.wants_winnable
        elif key == "escape" and self.table is not None:
            self.stage = Stage.TALLY

    def _press_in_play(self, table: Table, spot: Spot) -> None:
        if spot.key == "escape":
            if not table.is_busy:
                self._before_tally, self.stage = self.store.record, Stage.TALLY
                self.store.keep(self.store.record.finished())
            table.settle()
        elif spot.key == "x":
            table.settle()
            self._export(table.game)
        elif spot.key == "o":
            self._offer_restart(table)
        elif spot.key == "v":
            self.stage = Stage.READING_RULES
        else:
            table.press(spot)
            if table.game.state.is_won:
                self.stage = Stage.FINISHING if table.finale else Stage.TALLY

    def _press_in_dialog(self, table: Table, key: str) -> None:
        if self.stage is Stage.CONFIRMING_RESTART:
            if key == "y":
                table.restart()
            if key in ("y", "n", "escape"):
                self.stage = Stage.PLAYING
        elif key in _CLOSING_KEYS:
            self.stage = Stage.PLAYING
        elif key == "v":
            is_on_rules = self.stage is Stage.READING_RULES
            self.stage = Stage.READING_KEYS if is_on_rules else Stage.READING_RULES

    def _press_in_tally(self, table: Table, key: str) -> None:
        if key in ("s", "k"):
            self.wants_winnable = key == "k"
            self._start()
        elif key == "c":
            self.stage = Stage.ASKING
        elif key == "r":
            self._resume(lambda _: True)
        elif key == "x":
            self._export(table.game)
        elif key == "v":
            self._review(table)
        elif key in ("b", "o") and not table.game.state.is_won:
            self.store.keep(self._before_tally)
            if table.is_reviewed:
                table.progress.count_as_assisted()
            self.stage = Stage.PLAYING
            if key == "o":
                self._offer_restart(table)

    def _offer_restart(self, table: Table) -> None:
        table.settle()
        if table.game.moves:
            self.stage = Stage.CONFIRMING_RESTART
        else:
            table.refuse("This is the start of the deal.")

    def _start(self) -> None:
        seed, rules = self.next_seed, self._next_rules
        self.next_seed = None
        if self.grade and not self.wants_winnable:
            self._start_graded(rules, self.grade)
            return
        if not self.wants_winnable:
            self._open(Game.dealt(Deal.of_seed(random_seed() if seed is None else seed, rules)))
            return

        def found(winnable: tuple[int, Plan]) -> None:
            seed, plan = winnable
            game = Game.dealt(Deal.of_seed(seed, rules), assisted=True)
            self._open(game, "The solver, which sees the hidden cards, can win this.", plan)

        self.stage = Stage.FINDING_DEAL
        self._background.start(partial(advice.find_winnable_deal, rules), found)

    def _start_graded(self, rules: Rules, grade: str) -> None:
        def found(seed: int) -> None:
            game = Game.dealt(Deal.of_seed(seed, rules), assisted=True)
            self._open(game, f"This deal is {grade}: {MEANINGS[grade]}.")

        self.stage = Stage.FINDING_DEAL
        self._background.start(partial(advice.find_graded_deal, rules, grade), found)

    def _review(self, table: Table) -> None:
        def found(played: PlayedGame) -> None:
            self.stage, table.is_reviewed = Stage.TALLY, True
            self.notices += review_pages(played)

        start, self.stage = table.game.deal.start, Stage.REVIEWING
        self._background.start(partial(reviewed, start, table.game.moves, View.of(start)), found)

    def _open(self, game: Game, message: str = "", plan: Plan | None = None) -> None:
        if waiting := self.store.record.unfinished:
            kept = fitted(str(waiting[-1].deal), 30)
            message += f" Your unfinished game ({kept}) is kept: R at the tally resumes it."
        self.store.keep(self.store.record.with_new(game))
        self._show(game, message.strip(), plan)

    def _resume(self, is_wanted: Callable[[Deal], bool]) -> bool:
        record = self.store.record.resuming(is_wanted)
        if record is None:
            return False
        self.store.keep(record)
        game = record.unfinished[-1]
        self._show(
            game, f"Your unfinished game is resumed, after {counted(len(game.moves), 'move')}."
        )
        return True

    def _show(self, game: Game, message: str, plan: Plan | None = None) -> None:
        adviser = Adviser(self._background, plan)
        self.table = Table(GameInProgress(self.store, adviser, game), message)
        self.stage, self._next_rules, self.wants_winnable = Stage.PLAYING, game.rules, False

    def _export(self, game: Game) -> None:
        try:
            command = export(game, Path())
        except FileError as first_failure:
            try:
                command = export(game, self.store.path.parent)
            except FileError as error:
                self.notices.append(("Not exported", str(first_failure), str(error)))
                return
        self.exports.append(command)
        self.notices.append(("Exported", "To have the solver review this game, run:", "", command))
