"""The two pages of help: the rules in force, and the keys."""

from typing import Final

from cardproof.canfield import State
from cardproof.display.canfield.rules_text import rules_of
from cardproof.play.canfield.keys import tableau_keys

KEYS: Final = (
    "A-J     Move a card: press its pile's letter, then the target's.",
    "        Any of A-D means the card's own foundation. The mouse works too.",
    "T       Move a whole pile: press T, then the two letters.",
    "↑ ↓     After a tableau pile's letter: pick up more or fewer of its cards.",
    "Space   Deal. At the end of the stock, turn the waste over.",
    "L       Send up the card that you hold, or else the lowest that can go.",
    "U R O   Undo; redo; start this deal over.",
    "?       A fair hint, judged only by the cards seen so far.",
    "P       Peek: a hint from the solver, which sees the hidden cards.",
    "Enter   Play the hint, and show the next.",
    "W       Ask the solver whether this game can still be won.",
    "X       Export the moves, for the solver to review.",
    "Esc     Put a card down, stop a search, or else end the game.",
    "Q       Quit. The game is saved, unless the screen says NOT SAVED.",
    "",
    "Hints, W, undo and starting over mark a game as assisted.",
)


def rules_page(state: State) -> list[str]:
    piles = f"E-{tableau_keys(state)[-1].upper()}"
    keys = {"Foundations": "A-D", "tableau": piles, "waste": "J", "reserve": "I"}
    paragraphs = rules_of(state.rules, state.base, keys)
    return [line for sentences in paragraphs for line in ("", *sentences)][1:]
