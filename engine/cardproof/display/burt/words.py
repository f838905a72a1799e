"""A game of Burt's Game in sentences, for any screen."""

import re
from typing import Final

from cardproof.burt import BetAdvice, Hand, Outcome, Rules
from cardproof.burt.running_count import RunningCount
from cardproof.burt.transition import OPENING_BANK, TABLE_LIMIT
from cardproof.errors import InvalidInputError
from cardproof.words import dollars, gain

BASICS: Final = (
    "Aces count 1; tens and court cards, 0.",
    "Only a total's last digit counts.",
    "The higher total wins the bet.",
)
RESHUFFLED: Final = "The pack ran low: all the cards are reshuffled."

_WHOLE_DOLLARS: Final = re.compile(r"(-?)\$?([0-9]{1,30}|[0-9]{1,3}(?:,[0-9]{3}){1,9})(?:\.00)?")


def typed_bet(text: str) -> int:
    if match := _WHOLE_DOLLARS.fullmatch(text):
        return int(match[1] + match[2].replace(",", ""))
    raise InvalidInputError("A bet is a whole number of dollars, such as 500.")


def rules_in_words(rules: Rules) -> str:
    defects = {
        Rules.FAIR: "Both sides must be able to cover a bet.",
        Rules.ORIGINAL: "As printed, it takes bets below $1, or more than the computer has.",
    }
    return (
        f"Each side starts with {dollars(OPENING_BANK)}. "
        f"You bet up to {dollars(TABLE_LIMIT)} a hand. "
        "You get two cards, and may draw a third; the computer then draws only if it is behind. "
        f"{' '.join(BASICS)} {defects[rules]} Take all its money to win the game."
    )


def headline(hand: Hand) -> str:
    score = f"{hand.player_total} to {hand.computer_total}"
    return {
        Outcome.WIN: f"You win, {score}: {gain(hand.gain)}",
        Outcome.LOSE: f"You lose, {score}: {gain(hand.gain)}",
        Outcome.PUSH: f"A push, {score}: no money moves",
    }[hand.outcome]


def how_it_went(hand: Hand) -> str:
    reply = "was behind, and drew" if len(hand.computer_cards) > 2 else "stood"
    return f"You bet {dollars(hand.stake)}. The computer {reply}."


def ending(last_hand: Hand) -> str:
    if last_hand.outcome is Outcome.WIN:
        return "The computer has nothing left. You have won the game!"
    return "You have nothing left. The computer has won the game."


def bet_in_words(advice: BetAdvice, unseen: int) -> str:
    side = "Your edge" if advice.edge > 0 else "The house's edge"
    standing = f"{side} is {float(abs(advice.edge)):.3%}" if advice.edge else "Nobody has an edge"
    return f"{standing}, with these {unseen} cards: bet {dollars(advice.amount)}."


def source_of_odds(unseen: int) -> str:
    return f"Counted exactly, from the {unseen} cards that you have not seen."


def count_in_words(count: RunningCount) -> str:
    running = f"{count.running:+}" if count.running else "0"
    return (
        f"The count is {running}. With {count.cards_left} cards unseen, "
        f"bet high from {count.needed:+}."
    )
