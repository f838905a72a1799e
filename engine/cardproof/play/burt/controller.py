"""The course of a game of Burt's Game. The table decides everything; this only relays."""

from typing import Final

from cardproof.burt import IllegalBetError, Phase, Rules, Table
from cardproof.display.burt.words import typed_bet
from cardproof.errors import InvalidInputError
from cardproof.playing.burt.game import DRAW, STAND, Action, Game
from cardproof.playing.burt.store import Store
from cardproof.playing.chance import random_seed
from cardproof.words import counted

_LONGEST_BET: Final = 15


class Controller:
    def __init__(self, store: Store, seed: int | None, rules: Rules | None) -> None:
        """Resume the latest saved game that has this seed and these rules, or else begin one."""
        self.store = store
        self.typed = self.refusal = self.news = ""
        self.shows_odds = self.shows_count = self.asks_to_give_up = False
        self.notice: tuple[str, str] | None = None
        """A title and a text to show before anything else."""
        if store.damage:
            self.notice = "The saved game is damaged", store.damage
        elif store.trouble:
            self.notice = "Not saved", f"You can play, but nothing is saved: {store.trouble}."
        waiting = store.record.unfinished
        if fitting := [game for game in waiting if game.fits(seed, rules)]:
            self.game = fitting[-1]
            self.news = f"Your game is resumed, after {counted(self.game.hands, 'hand')}."
        else:
            self.game = Game.new(random_seed() if seed is None else seed, rules or Rules.FAIR)
            if waiting:
                self.news = f"Your unfinished game (seed {waiting[-1].dealer.seed}) is kept."

    @property
    def table(self) -> Table:
        return self.game.table

    @property
    def can_give_up(self) -> bool:
        return self.table.phase is Phase.BET and bool(self.game.actions) and not self.typed

    def press(self, key: str) -> None:
        if self.notice:
            if key in ("enter", "escape"):
                self.notice = None
        elif self.asks_to_give_up:
            self._answer_giving_up(key)
        elif key == "o" and not self.typed:
            self.shows_odds = not self.shows_odds
        elif key == "c" and not self.typed:
            self.shows_count = not self.shows_count
        elif key == "g" and self.can_give_up:
            self.asks_to_give_up = True
        elif self.table.phase is Phase.BET:
            self._press_in_bet(key)
        elif self.table.phase is Phase.CHOICE and key in ("d", "y", "s", "n"):
            self._play(DRAW if key in ("d", "y") else STAND)
        elif self.table.is_over and key == "p":
            self._begin_again()

    def _play(self, action: Action) -> None:
        self.game, self.news = self.game.after([action]), ""
        self.store.keep(self.store.record.with_played(self.game))

    def _begin_again(self) -> None:
        self.game, self.news, self.refusal = Game.new(random_seed(), self.table.rules), "", ""

    def _answer_giving_up(self, key: str) -> None:
        self.asks_to_give_up = key not in ("y", "escape", "n")
        if key == "y":
            self.store.keep(self.store.record.with_ended(self.game))
            self._begin_again()

    def _press_in_bet(self, key: str) -> None:
        self.refusal = ""
        if key == "enter":
            self._place_bet()
        elif key == "m":
            self.typed = str(self.table.max_bet)
        elif key == "a" and self.shows_odds and not self.typed:
            self.typed = str(self.table.view().bet_advice().amount)
        elif key == "backspace":
            self.typed = self.typed[:-1]
        elif key == "escape":
            self.typed = ""
        elif len(key) == 1 and key.isascii() and (self.typed or not key.isalpha()):
            # A letter after a digit is kept, so that "5k" is refused and not taken for 5.
            self.typed = (self.typed + key)[:_LONGEST_BET]

    def _place_bet(self) -> None:
        typed, self.typed = self.typed, ""
        last = self.table.last_hand
        try:
            self._play(last.stake if last and not typed else typed_bet(typed))
        except InvalidInputError as error:
            self.refusal = str(error)
        except IllegalBetError as error:
            self.refusal = f"You {error}."
