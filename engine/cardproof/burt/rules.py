"""The two rule sets."""

from enum import StrEnum

from cardproof.errors import InvalidInputError, quoted


class Rules(StrEnum):
    FAIR = "fair"
    """Bets start at $1 and both sides must cover them. The game ends when a balance is 0."""
    ORIGINAL = "original"
    """The 1984 listing, defects included."""


def as_rules(rules: Rules | str) -> Rules:
    if isinstance(rules, str) and rules in tuple(Rules):
        return Rules(rules)
    raise InvalidInputError(f"unknown rules {quoted(rules)}; Burt's Game has {' and '.join(Rules)}")
