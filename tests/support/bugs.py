"""Typical mistakes in a Canfield engine, each as one change to the little engine's source."""

from pathlib import Path

SOURCE = Path(__file__).with_name("little_engine.py").read_text()

# Name: the rules that it is tested under, the right text, and the wrong text.
BUGS = {
    "piles stop at 13 cards": (
        "antic",
        "return suits.get(",
        "return len(pile) + len(run) <= 13 and suits.get(",
    ),
    "no building on base cards": ("antic", " and not self.rules.build_on_base", ""),
    "no king on an ace": ("antic", "(rank(card) + 1) % 13", "rank(card) + 1"),
    "foundations stop at the king": ("antic", "(card[1])])) % 13", "(card[1])]))"),
    "any run moves": ("antic", " and size == 1", ""),
    "a whole pile moves into a space": ("antic", "return bool(target)", "return True"),
    "the last one or two cards are not dealt": ("antic", "if self.stock:", "if self.stock[2:]:"),
    "a win pays $5 a card": ("antic", "500 if", "260 if"),
    "unlimited passes are three": (
        "antic",
        "self.rules.passes is None or self.passes_begun < self.rules.passes",
        "self.passes_begun < 3",
    ),
    "the waste fills a space once the reserve is empty": (
        "pysol",
        "self.reserve and not pile:\n                    pile.append(self.reserve.pop())",
        "(fill := self.reserve or self.waste) and not pile: pile.append(fill.pop())",
    ),
    "a moved pile leaves its space unfilled": (
        "classic",
        "if self.rules.autofill and",
        "if (place == 'F' or target[-1] == card) and",
    ),
    "a redeal keeps the waste's order": ("pysol", "self.waste[::-1]", "self.waste"),
    "three passes are four": ("rainfall", "< self.rules.passes", "<= self.rules.passes"),
    "a base card comes back": ("aisleriot", "len(foundation) > 1", "foundation"),
    "no card comes back into a space": (
        "aisleriot",
        "(not target or self.fits(found",
        "(target and self.fits(found",
    ),
    "building by colour, not by suit": (
        "storehouse",
        "card[1] == under[1]",
        "is_red(card) == is_red(under)",
    ),
}


def engine_with(bug):
    _, right, wrong = BUGS[bug]
    assert SOURCE.count(right) == 1
    names = {}
    exec(SOURCE.replace(right, wrong), names)
    return names["Engine"]
