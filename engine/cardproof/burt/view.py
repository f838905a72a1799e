"""The table as the player sees it."""

from dataclasses import dataclass

from cardproof.burt.betting import BetAdvice, weigh_bet
from cardproof.burt.drawing import Side, as_svg, as_text
from cardproof.burt.odds import Advice, weigh_choice
from cardproof.burt.transition import Cards, Hand, Layout, Phase, total
from cardproof.cards import PACK, Card
from cardproof.errors import InvalidInputError
from cardproof.words import dollars


@dataclass(frozen=True, slots=True)
class View:
    """Tables that differ only in the face-down card have equal views."""

    phase: Phase
    player_bank: int
    computer_bank: int
    stake: int
    player_cards: Cards
    player_total: int
    computer_cards: tuple[Card | None, ...]
    """None stands for the face-down card, which is turned up once the player has chosen."""
    computer_total: int | None
    """None while a card is face down."""
    unseen: Cards
    """The pack together with the face-down card, by rank and suit."""
    last_hand: Hand | None

    def advice(self) -> Advice:
        """The exact odds of drawing and of standing, when that is the choice to make."""
        upcard = self.computer_cards[1] if self.phase is Phase.CHOICE else None
        if upcard is None:
            raise InvalidInputError("there is no choice of drawing or standing to make now")
        return weigh_choice(self.player_cards, upcard, self.unseen, to_lose=self.stake < 0)

    def bet_advice(self) -> BetAdvice:
        """The exact edge on the next hand and what to bet on it, when a bet is due."""
        if self.phase is not Phase.BET:
            raise InvalidInputError("there is no bet to place now")
        return weigh_bet(self.unseen, self.player_bank, self.computer_bank)

    def __str__(self) -> str:
        return as_text(*self._shown())

    def _repr_svg_(self) -> str:
        return as_svg(*self._shown())

    def _shown(self) -> tuple[str, Side, Side]:
        return (
            f"Phase: {self.phase}; stake {dollars(self.stake)}",
            Side("Computer", self.computer_bank, self.computer_cards, self.computer_total),
            Side("Player", self.player_bank, self.player_cards, self.player_total),
        )


def view_of(layout: Layout) -> View:
    hidden = layout.computer[:1] if layout.phase in (Phase.DEAL, Phase.CHOICE) else ()
    return View(
        phase=layout.phase,
        player_bank=layout.player_bank,
        computer_bank=layout.computer_bank,
        stake=layout.stake,
        player_cards=layout.player,
        player_total=total(layout.player),
        computer_cards=tuple(None if card in hidden else card for card in layout.computer),
        computer_total=None if hidden else total(layout.computer),
        unseen=tuple(card for card in PACK if card in hidden or card not in layout.used),
        last_hand=layout.last_hand,
    )
