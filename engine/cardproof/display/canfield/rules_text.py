"""The rules in force, for a player."""

from collections.abc import Mapping
from typing import Final

from cardproof.canfield import Rules
from cardproof.canfield.transition import PACK_PRICE, PACK_SIZE, PAY_FOR_WIN, PAY_PER_CARD
from cardproof.cards import Rank
from cardproof.words import rank_name

_GROUPS: Final = {
    "any": "Any card moves to another pile, with all the cards on it.",
    "top-or-pile": "A top card or a whole pile moves to another pile; part of a pile cannot.",
    "pile": "Only a whole pile moves to another pile.",
}
_BUILDS: Final = {"alternate": "alternate colours", "suit": "suit", "any": "any suit"}
_DRAWS: Final = {1: "one card", 2: "two cards", 3: "three cards"}
_TAKING_BACK: Final = {
    False: "No card comes back down.",
    True: "A top card may come back to a pile or a space, but not a base card.",
}
_PASSES: Final = {1: "once through", 2: "twice through", None: "as many times through as you like"}


def rules_of(
    rules: Rules, base: int | None = None, keys: Mapping[str, str] | None = None
) -> list[list[str]]:
    """Paragraphs of sentences. `keys` has the keyboard's name for each kind of pile."""

    def named(pile: str) -> str:
        return f"{pile} ({keys[pile]})" if keys else pile

    base = base or rules.fixed_base
    which = f"here {rank_name(Rank(base))}" if base else "that of the card dealt there"
    the_base = f"the base rank, {rank_name(Rank(base))}" if base else "the base rank"
    passes = _PASSES.get(rules.passes, f"{rules.passes} times through")
    return [
        [
            f"The pack costs ${PACK_PRICE}. Each card up pays ${PAY_PER_CARD}, "
            f"and all {PACK_SIZE} pay ${PAY_FOR_WIN}."
        ],
        [
            f"{named('Foundations')} start at the base rank, {which}, and go up in suit. "
            f"An ace follows a king. {_TAKING_BACK[rules.take_back]}"
        ],
        [
            f"The {named('tableau')} goes down in {_BUILDS[rules.build]}; a king goes on an ace.",
            *([] if rules.build_on_base else [f"Nothing goes on a card of {the_base}."]),
            _GROUPS[rules.groups],
        ],
        [_spaces(rules)],
        [
            f"The stock is dealt {_DRAWS[rules.draw]} at a time, {passes}. "
            f"You may play the top card of the {named('waste')} or of the {named('reserve')}"
            f"{', which is all in view' if rules.open_reserve else ''}."
        ],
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
