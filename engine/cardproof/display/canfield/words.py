"""Rules and the engine's reasons, as a player reads them."""

from typing import Final

from cardproof.canfield import Move, Rules
from cardproof.canfield.rule_field import RuleField
from cardproof.canfield.rules import FIELDS, PRESETS, rule_fields
from cardproof.errors import IllegalMoveError
from cardproof.words import card_name, with_symbols

_GAMES: Final = {"superior": "Superior Canfield"} | {
    name: name.replace("-", " ").title()
    for name in ("rainfall", "rainbow", "storehouse", "chameleon", "kansas", "straight-up")
}

KNOWN_AS: Final = {
    "antic": "Antic's Canfield: deal three, and fill a space as you like",
    "antic-draw1": "Antic's, dealt one at a time, once through",
    "any-run": "Most web sites': deal three, and move any run",
    "aisleriot": "Aisleriot's: move any run, and take cards back",
    "classic": "The books' Canfield or Demon: deal three, and move whole piles",
    "pysol": "PySolFC's: deal three, and move a top card or a whole pile",
    "solvitaire": "Deal three, move any run, and never build on a base card",
    "solvitaire-strict": "Deal three, move whole piles, never onto a base card",
    "casino": "Deal one at a time, once through; the reserve fills spaces",
    "superior": "Superior Canfield: the reserve lies face up",
    "rainfall": "Deal one at a time, three times through",
    "rainbow": "Build in any suit, once through",
    "storehouse": "Build in suit, from four twos",
    "chameleon": "Three piles, built in any suit",
    "kansas": "From Aisleriot: like Chameleon, but any run moves",
    "straight-up": "From Aisleriot: like Storehouse, but any run moves",
}
"""How a player would tell the presets apart."""

_TITLES: Final = _GAMES | {
    "antic": "Canfield",
    "antic-draw1": "Canfield, draw one",
    "any-run": "Canfield, as on most web sites",
    "aisleriot": "Aisleriot's Canfield",
    "classic": "Demon (classic Canfield)",
    "pysol": "PySolFC's Canfield",
    "solvitaire": "Solvitaire's Canfield",
    "solvitaire-strict": "Solvitaire's strict Canfield",
    "casino": "Casino Canfield",
}


def title_of(rules: Rules) -> str:
    """It tells the presets apart, which `game_name` does not."""
    return _TITLES.get(rules.name, "Canfield, custom rules")


def game_name(rules: Rules) -> str:
    return _GAMES.get(rules.name, "Canfield")


def short_of_taking_back(rules: Rules) -> str:
    """For a sentence that says the fair player is at an end, since it never tries that move."""
    return " without taking a card back" if rules.take_back else ""


def percent(chance: float) -> str:
    """Only what is certain is 0% or 100%."""
    if chance in (0, 1) or 0.005 < chance < 0.995:
        return f"{chance:.0%}"
    return "under 1%" if chance < 0.5 else "over 99%"


def refusal_in_words(error: IllegalMoveError) -> str:
    card = error.move.card if isinstance(error.move, Move) else None
    attempt = "deal" if card is None else f"move {card_name(card)}"
    return f"Cannot {attempt}: {with_symbols(error.reason)}."


def rules_in_words(rules: Rules) -> str:
    clauses = (FIELDS[name].words[value] for name, value in rule_fields(rules).items())
    return f"{rules.name} ({'; '.join(clauses)})"


def rules_in_brief(rules: Rules) -> str:
    return f"Draw {rules.draw}, custom" if rules.name == "custom" else f"Rules {rules.name}"


def nearest_preset(rules: Rules) -> tuple[str, list[RuleField]]:
    """Its name, and the fields in which the rules differ from it."""
    changes = {
        name: [it for it in FIELDS.values() if getattr(rules, it.name) != getattr(preset, it.name)]
        for name, preset in PRESETS.items()
    }
    nearest = min(changes, key=lambda name: len(changes[name]))
    return nearest, changes[nearest]


def rules_as_arguments(rules: Rules) -> list[str]:
    """What chooses these rules on the command line."""
    nearest, changes = nearest_preset(rules)
    flags = (word for it in changes for word in it.arguments(getattr(rules, it.name)))
    return ["--rules", nearest, *flags]


def short_name(rules: Rules) -> str:
    """Such as `classic --passes 3`."""
    return " ".join(rules_as_arguments(rules)[1:])
