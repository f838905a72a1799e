"""Refusals in words."""

from typing import Final

from cardproof.burt.transition import TABLE_LIMIT, Layout, Phase, Refusal
from cardproof.words import dollars

_WAITING: Final = {
    Phase.BET: "a bet must be placed first",
    Phase.DEAL: "the cards are still being dealt",
    Phase.CHOICE: "the player must draw or stand first",
    Phase.PLAYER_DRAW: "the player is waiting for a card",
    Phase.COMPUTER_DRAW: "the computer is waiting for a card",
    Phase.OVER: "the game is over",
}


def explain(refusal: Refusal, layout: Layout) -> str:
    return {
        Refusal.OUT_OF_TURN: _WAITING[layout.phase],
        Refusal.OVER_LIMIT: f"the table's limit is {dollars(TABLE_LIMIT)}",
        Refusal.OVER_PLAYER_BANK: f"you have only {dollars(layout.player_bank)}",
        Refusal.OVER_COMPUTER_BANK: f"the computer has only {dollars(layout.computer_bank)}",
        Refusal.UNDER_ONE_DOLLAR: "the smallest bet is $1",
        Refusal.ALREADY_DEALT: "it has been dealt since the last shuffle",
    }[refusal]
