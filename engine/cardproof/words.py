"""Cards, money and counts, as a player reads them."""

import re

from cardproof.cards import Card, Rank
from cardproof.errors import quoted


def rank_name(rank: Rank) -> str:
    return "10" if rank is Rank.TEN else rank.letter


def card_name(card: Card) -> str:
    return rank_name(card.rank) + card.suit.symbol


def with_symbols(text: str) -> str:
    """Respell each card in a message as it is drawn on the table."""
    return re.sub(r"\b[A2-9TJQK][CHSD]\b", lambda match: card_name(Card(match[0])), text)


def sentence(clause: str) -> str:
    return clause[:1].upper() + clause[1:] + ("" if clause.endswith((".", "?", "!")) else ".")


def dollars(amount: int) -> str:
    if abs(amount) >= 2**128:  # Python refuses to print a very long number
        return quoted(amount)
    return f"{'-' if amount < 0 else ''}${abs(amount):,}"


def gain(amount: int) -> str:
    return ("+" if amount > 0 else "") + dollars(amount)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def file_name(path: str) -> str:
    """On one line, and printable even if its bytes are not UTF-8."""
    return " ".join(path.encode(errors="surrogateescape").decode(errors="replace").splitlines())
