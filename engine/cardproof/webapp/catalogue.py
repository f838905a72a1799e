"""What the page knows before the engine has loaded. The build writes it out."""

from typing import TypedDict

from cardproof import svg
from cardproof._version import VERSION
from cardproof.burt.running_count import tag_of
from cardproof.canfield.rules import FIELDS, PRESETS
from cardproof.cards import PACK, Card, Rank, Suit, card_of
from cardproof.display.canfield.words import KNOWN_AS
from cardproof.player.api import MOST_EFFORT
from cardproof.webapp.dealing import DIFFICULTIES, Difficulty
from cardproof.webapp.links import link_to_rules
from cardproof.webapp.names import RuleBook, describe_rules
from cardproof.words import card_name, rank_name, sentence


class CardArt(TypedDict):
    name: str
    spoken: str
    rank: str
    suit: str
    is_red: bool
    face: str
    contrasting_face: str
    """A black suit is light on dark, for those who cannot tell red from black."""


class Preset(RuleBook):
    summary: str


class RuleChoice(TypedDict):
    value: str
    words: str


class RuleQuestion(TypedDict):
    flag: str
    words: str
    choices: list[RuleChoice]


class DealKind(TypedDict):
    difficulty: Difficulty
    words: str


class Tag(TypedDict):
    rank: str
    adds: int


class Catalogue(TypedDict):
    version: str
    cards: dict[str, CardArt]
    """By suit, and then by rank."""
    back: str
    presets: list[Preset]
    rules: list[RuleQuestion]
    deal_kinds: list[DealKind]
    most_effort: int
    burt_tags: list[Tag]


def catalogue() -> Catalogue:
    return Catalogue(
        version=VERSION,
        cards={str(card): _art(card) for card in sorted(PACK, key=lambda card: card.suit)},
        back=svg.alone(svg.BACK),
        presets=[
            Preset(**describe_rules(rules=link_to_rules(PRESETS[name])), summary=sentence(summary))
            for name, summary in KNOWN_AS.items()
        ],
        rules=[
            RuleQuestion(
                flag=field.flag,
                words=field.help.removesuffix("."),
                choices=[
                    RuleChoice(value=field.spelling(value), words=sentence(words).removesuffix("."))
                    for value, words in field.words.items()
                ],
            )
            for field in FIELDS.values()
        ],
        deal_kinds=[
            DealKind(difficulty=it, words=sentence(DIFFICULTIES[it])) for it in DIFFICULTIES
        ],
        most_effort=MOST_EFFORT,
        burt_tags=[Tag(rank=rank_name(it), adds=tag_of(card_of(it, Suit.CLUBS))) for it in Rank],
    )


def _art(card: Card) -> CardArt:
    return CardArt(
        name=card_name(card),
        spoken=f"{card.rank.name} of {card.suit.name}".lower(),
        rank=rank_name(card.rank),
        suit=card.suit.symbol,
        is_red=card.is_red,
        face=svg.alone(svg.face(card)),
        contrasting_face=svg.alone(svg.face(card, is_dark=not card.is_red)),
    )
