"""What the app calls a game and a deal, and its rules in words."""

from typing import TypedDict

from cardproof.canfield.rules import FIELDS, Rules
from cardproof.display.canfield.rules_text import rules_of
from cardproof.display.canfield.words import title_of
from cardproof.playing.canfield.origin import Deal
from cardproof.webapp.links import link_to_rules, rules_in


class Heading(TypedDict):
    game: str
    deal: str
    rules: str
    """As a link."""


class RuleBook(TypedDict):
    title: str
    rules: str
    """As a link, from the nearest preset."""
    choices: dict[str, str]
    """The value of each rule, as a link spells it."""
    paragraphs: list[str]


def heading_of(deal: Deal) -> Heading:
    name = {"seed": f"Deal {deal.name}", "pysol": f"PySolFC game {deal.name}"}.get(deal.kind)
    rules = deal.start.rules
    return Heading(game=title_of(rules), deal=name or "Your own deal", rules=link_to_rules(rules))


def describe_rules(*, rules: str) -> RuleBook:
    chosen = rules_in(rules)
    return RuleBook(
        title=title_of(chosen),
        rules=link_to_rules(chosen),
        choices={it.flag: it.spelling(getattr(chosen, it.name)) for it in FIELDS.values()},
        paragraphs=[" ".join(sentences) for sentences in rules_of(chosen)],
    )


def heading_of_real_cards(rules: Rules) -> Heading:
    return Heading(game=title_of(rules), deal="Your own cards", rules=link_to_rules(rules))
