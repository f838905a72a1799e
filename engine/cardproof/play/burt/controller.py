"""The course of a game of Burt's Game. The table decides everything; this only relays."""

import re
from typing import Final

from cardproof.burt import Dealer, IllegalBetError, Phase, Rules, new_table
from cardproof.play.chance import random_seed

_LONGEST_BET: Final = 15
_WHOLE_DOLLARS: Final = re.compile(r"(-?)\$?([0-9]+|[0-9]{1,3}(?:,[0-9]{3})+)(?:\.00)?")


class Controller:
    def __init__(self, seed: int | None, rules: Rules) -> None:
        self.dealer = Dealer(random_seed() if seed is None else seed)
        self.table = new_table(rules)
        self.typed = ""
        self.refusal = ""
        self.shows_odds = False

    def press(self, key: str) -> None:
        if self.table.phase is Phase.BET:
            self._press_in_bet(key)
        elif key == "o":
            self.shows_odds = not self.shows_odds
        elif self.table.phase is Phase.CHOICE and key in ("d", "y", "s", "n"):
            self.table = self.dealer.serve(self.table.choose(draw=key in ("d", "y")))
        elif self.table.is_over and key == "p":
            self.dealer, self.table = Dealer(random_seed()), new_table(self.table.rules)

    def _press_in_bet(self, key: str) -> None:
        self.refusal = ""
        if key == "enter":
            self._place_bet()
        elif key == "m":
            self.typed = str(self.table.max_bet)
        elif key == "backspace":
            self.typed = self.typed[:-1]
        elif key == "escape":
            self.typed = ""
        elif len(key) == 1 and key.isascii() and (self.typed or not key.isalpha()):
            # A letter after a digit is kept, so that "5k" is refused and not taken for 5.
            self.typed = (self.typed + key)[:_LONGEST_BET]

    def _place_bet(self) -> None:
        typed, self.typed = self.typed, ""
        if match := _WHOLE_DOLLARS.fullmatch(typed):
            amount = int(match[1] + match[2].replace(",", ""))
        elif not typed and self.table.last_hand is not None:
            amount = self.table.last_hand.stake
        else:
            self.refusal = "A bet is a whole number of dollars, such as 500."
            return
        try:
            self.table = self.dealer.serve(self.table.bet(amount))
        except IllegalBetError as error:
            self.refusal = f"You {error}."
