"""Rules and the engine's reasons, as a player reads them."""

from typing import Final

from cardproof.canfield import Move, Rules
from cardproof.canfield.rules import FIELDS, PRESETS, rule_fields
from cardproof.errors import IllegalMoveError
from cardproof.words import card_name, with_symbols

_GAMES: Final = {"superior": "Superior Canfield"} | {
    name: name.capitalize() for name in ("rainfall", "rainbow", "storehouse", "chameleon")
}


def game_name(rules: Rules) -> str:
    return _GAMES.get(rules.name, "Canfield")


def refusal_in_words(error: IllegalMoveError) -> str:
    card = error.move.card if isinstance(error.move, Move) else None
    attempt = "deal" if card is None else f"move {card_name(card)}"
    return f"Cannot {attempt}: {with_symbols(error.reason)}."


def rules_in_words(rules: Rules) -> str:
    clauses = (FIELDS[name].words[value] for name, value in rule_fields(rules).items())
    return f"{rules.name} ({'; '.join(clauses)})"


def rules_in_brief(rules: Rules) -> str:
    return f"Draw {rules.draw}, custom" if rules.name == "custom" else f"Rules {rules.name}"


def rules_as_arguments(rules: Rules) -> list[str]:
    """What chooses these rules on the command line: the nearest preset, and the flags to change."""
    changes = {
        name: [it for it in FIELDS.values() if getattr(rules, it.name) != getattr(preset, it.name)]
        for name, preset in PRESETS.items()
    }
    nearest = min(changes, key=lambda name: len(changes[name]))
    flags = (word for it in changes[nearest] for word in it.arguments(getattr(rules, it.name)))
    return ["--rules", nearest, *flags]


def short_name(rules: Rules) -> str:
    """Such as `classic --passes 3`."""
    return " ".join(rules_as_arguments(rules)[1:])
