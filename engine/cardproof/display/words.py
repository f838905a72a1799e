"""Cards, money, rules and the engine's reasons, as a player reads them."""

import re

from cardproof.canfield import Move, Rules, State, View
from cardproof.canfield.moves import PILE_NAMES
from cardproof.canfield.rules import FIELDS, rule_fields
from cardproof.cards import Card, Rank
from cardproof.errors import IllegalMoveError


def rank_name(rank: Rank) -> str:
    return "10" if rank is Rank.TEN else rank.letter


def card_name(card: Card) -> str:
    return rank_name(card.rank) + card.suit.symbol


def with_symbols(text: str) -> str:
    """Respell each card in a message as it is drawn on the table."""
    return re.sub(r"\b[A2-9TJQK][CHSD]\b", lambda match: card_name(Card(match[0])), text)


def refusal_in_words(error: IllegalMoveError) -> str:
    card = error.move.card if isinstance(error.move, Move) else None
    attempt = "deal" if card is None else f"move {card_name(card)}"
    return f"Cannot {attempt}: {with_symbols(error.reason)}."


def dollars(amount: int) -> str:
    return f"{'-' if amount < 0 else ''}${abs(amount):,}"


def gain(amount: int) -> str:
    return ("+" if amount > 0 else "") + dollars(amount)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def file_name(path: str) -> str:
    """On one line, and printable even if its bytes are not UTF-8."""
    return " ".join(path.encode(errors="surrogateescape").decode(errors="replace").splitlines())


def pile_names(board: State | View) -> tuple[str, ...]:
    return PILE_NAMES[: board.rules.piles]


def pass_in_words(board: State | View) -> str:
    """Which pass through the stock this is, where they are counted."""
    return f"{board.redeals + 1} of {board.rules.passes}"


def rules_in_words(rules: Rules) -> str:
    clauses = (FIELDS[name].words[value] for name, value in rule_fields(rules).items())
    return f"{rules.name} ({'; '.join(clauses)})"


def rules_in_brief(rules: Rules) -> str:
    return f"Draw {rules.draw}, custom" if rules.name == "custom" else f"Rules {rules.name}"


def rules_as_arguments(rules: Rules) -> list[str]:
    """What chooses these rules on the command line."""
    if rules.name != "custom":
        return ["--rules", rules.name]
    fields = rule_fields(rules).items()
    return [word for name, value in fields for word in FIELDS[name].arguments(value)]
