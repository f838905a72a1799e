"""The two pages of help: the rules in force, and the keys."""

from typing import Final

from cardproof.canfield import Rules, State
from cardproof.canfield.transition import PACK_PRICE, PACK_SIZE, PAY_FOR_WIN, PAY_PER_CARD
from cardproof.play.canfield.keys import tableau_keys
from cardproof.words import rank_name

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

_GROUPS: Final = {
    "any": "Any card moves to another pile, with all the cards on it.",
    "top-or-pile": "A top card or a whole pile moves to another pile; part of a pile cannot.",
    "pile": "Only a whole pile moves to another pile.",
}
_BUILDS: Final = {"alternate": "alternate colours", "suit": "suit", "any": "any suit"}
_DRAWS: Final = {1: "one card", 3: "three cards"}
_PASSES: Final = {1: "once through", 2: "twice through", None: "as many times through as you like"}


def rules_of(state: State) -> list[str]:
    rules, base = state.rules, rank_name(state.base)
    passes = _PASSES.get(rules.passes, f"{rules.passes} times through")
    last = tableau_keys(state)[-1].upper()
    return [
        f"The pack costs ${PACK_PRICE}. Each card up pays ${PAY_PER_CARD}, "
        f"and all {PACK_SIZE} pay ${PAY_FOR_WIN}.",
        "",
        f"Foundations (A-D) start at the base rank, here {base}, and go up in suit. "
        "An ace follows a king. No card comes back down.",
        "",
        f"The tableau (E-{last}) goes down in {_BUILDS[rules.build]}; a king goes on an ace.",
        *([] if rules.build_on_base else [f"Nothing goes on a card of the base rank, {base}."]),
        _GROUPS[rules.groups],
        "",
        _spaces(rules),
        "",
        f"The stock is dealt {_DRAWS[rules.draw]} at a time, {passes}. "
        "You may play the top card of the waste (J) or of the reserve (I)"
        f"{', which is all in view' if rules.open_reserve else ''}.",
    ]


def _spaces(rules: Rules) -> str:
    tableau = rules.tableau_to_space and rules.groups != "pile"
    part = "part of a pile" if rules.groups == "any" else "the top card of a longer pile"
    if rules.autofill:
        others = f"the waste's top card, or {part}" if tableau else "the waste's top card"
        return f"The reserve fills a space at once. When it is empty, a space takes {others}."
    return "A space takes the top card of the reserve or the waste" + (
        f", or {part}." if tableau else "."
    )
