"""Burt's Game, for an agent that counts the cards but cannot see the face-down one."""

from collections.abc import Iterable, Mapping
from typing import Any, Final

import numpy as np
from gymnasium import spaces

from cardproof.burt import Dealer, Phase, Rules, Table, View
from cardproof.burt.rules import as_rules
from cardproof.burt.transition import OPENING_BANK, TABLE_LIMIT, value
from cardproof.errors import InvalidInputError, quoted
from cardproof.gym.game_env import GameEnv, Observation
from cardproof.words import gain

_CHOICES: Final = ("stand", "draw")
_NO_CARD: Final = 10  # after the values 0 to 9
_CARDS_OF_VALUE: Final = (16, *[4] * 9)
# The original rules let a bet below zero carry a balance past either end.
_BANK_RANGES: Final = {Rules.FAIR: (0, 2 * OPENING_BANK), Rules.ORIGINAL: (-(2**48), 2**48)}


class BurtEnv(GameEnv):
    """`cardproof/Burt-v0`. Action 0 stands, 1 draws, and the rest place the `bets` in order."""

    def __init__(
        self,
        *,
        rules: Rules | str = "fair",
        bets: Iterable[int] = (1, 10, 100, 1_000, 10_000),
        render_mode: str | None = None,
    ) -> None:
        self.rules = as_rules(rules)
        self.bets = _checked_bets(bets, self.rules)
        observations: dict[str, spaces.Space[Any]] = {
            "banks": spaces.Box(*_BANK_RANGES[self.rules], (2,), np.int64),
            "cards": spaces.MultiDiscrete([_NO_CARD + 1] * 3),
            "stake": spaces.Box(-TABLE_LIMIT, TABLE_LIMIT, (1,), np.int64),
            "total": spaces.Discrete(_NO_CARD + 1),
            "unseen": spaces.Box(0, np.array(_CARDS_OF_VALUE), dtype=np.int64),
        }
        super().__init__(len(_CHOICES) + len(self.bets), observations, render_mode)

    @property
    def view(self) -> View:
        """What the observation encodes. Its `advice()` has the exact odds of a choice."""
        self._require_reset()
        return self._view

    def _start(self, seed: int, options: Mapping[str, Any]) -> None:
        self._dealer = Dealer(seed)
        self._serve(Table(self.rules))

    def _play(self, action: int) -> None:
        if action < len(_CHOICES):
            self._serve(self._table.choose(draw=_CHOICES[action] == "draw"))
        else:
            self._serve(self._table.bet(self.bets[action - len(_CHOICES)]))

    def _serve(self, table: Table) -> None:
        self._table = self._dealer.serve(table)
        self._view = self._table.view()

    def _legal_actions(self) -> list[int]:
        if self._view.phase is Phase.CHOICE:
            return list(range(len(_CHOICES)))
        if self._view.phase is Phase.OVER:
            return []
        actions = enumerate(self.bets, start=len(_CHOICES))
        return [action for action, bet in actions if bet <= self._table.max_bet]

    def _net(self) -> int:
        return self._view.player_bank - OPENING_BANK

    def _observation(self) -> Observation:
        view = self._view
        cards = [value(card) for card in view.player_cards + view.computer_cards if card]
        unseen = np.bincount(list(map(value, view.unseen)), minlength=len(_CARDS_OF_VALUE))
        return {
            "banks": np.array([view.player_bank, view.computer_bank], np.int64),
            "cards": np.array(cards or [_NO_CARD] * 3, np.int64),
            "stake": np.array([view.stake], np.int64),
            "total": np.int64(view.player_total if cards else _NO_CARD),
            "unseen": unseen.astype(np.int64),
        }

    def _text(self) -> str:
        if (hand := self._view.last_hand) is None or self._view.player_cards:
            return str(self._view)
        yours, its = (
            " ".join(map(str, cards)) for cards in (hand.player_cards, hand.computer_cards)
        )
        return f"{self._view}\nLast hand: {yours} against {its}, {gain(hand.gain)}"


def _checked_bets(bets: Iterable[int], rules: Rules) -> tuple[int, ...]:
    least = 1 if rules is Rules.FAIR else -TABLE_LIMIT
    amounts = tuple(bets) if isinstance(bets, Iterable) else ()
    are_whole = all(type(bet) is int or isinstance(bet, np.integer) for bet in amounts)
    if not (amounts and are_whole and least <= min(amounts) <= max(amounts) <= TABLE_LIMIT):
        raise InvalidInputError(
            f"under {rules} rules, bets are one or more whole numbers from {least} to "
            f"{TABLE_LIMIT}, not {quoted(bets)}"
        )
    return tuple(map(int, amounts))
