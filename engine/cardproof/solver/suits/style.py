"""The settings of a hunt. They affect speed, never a verdict."""

from typing import Final, NamedTuple

from cardproof.canfield.rules import Rules


class Style(NamedTuple):
    """What a position scores for each of these."""

    founded: int
    lowest_foundation: int
    reserve: int
    talon: int
    waste: int
    redeals: int
    spaces: int
    piles_needed: int
    wraps: int
    """Cards built on a base card."""
    mixed_links: int
    """Cards built on another suit."""
    blocked: int
    """Tableau cards with a lower card of their suit in the reserve or the last waste."""
    waste_over_lower: int
    """In the last pass, waste cards that lie over a lower card of their suit."""
    waste_lowness: int
    """In the last pass, every four ranks between a waste card and the end of its foundation."""
    novelty: int
    """Each doubling of the positions expanded with the same reserve and foundations."""
    layouts: int
    """Each doubling of those with the same cards in the tableau too."""
    is_layered: bool = True
    """Otherwise all positions compete in one queue."""


_ONE_PASS: Final = Style(
    founded=20,
    lowest_foundation=4,
    reserve=-17,
    talon=-17,
    waste=-10,
    redeals=0,
    spaces=15,
    piles_needed=-14,
    wraps=-55,
    mixed_links=-25,
    blocked=-7,
    waste_over_lower=-18,
    waste_lowness=-20,
    novelty=-14,
    layouts=-20,
)
_MORE_PASSES: Final = Style(
    founded=25,
    lowest_foundation=0,
    reserve=-45,
    talon=-19,
    waste=-15,
    redeals=-430,
    spaces=7,
    piles_needed=0,
    wraps=-53,
    mixed_links=0,
    blocked=-9,
    waste_over_lower=-11,
    waste_lowness=-20,
    novelty=-15,
    layouts=-22,
)
_RESERVE_FIRST: Final = Style(
    founded=5,
    lowest_foundation=0,
    reserve=-50,
    talon=0,
    waste=-7,
    redeals=-215,
    spaces=4,
    piles_needed=0,
    wraps=-26,
    mixed_links=0,
    blocked=-4,
    waste_over_lower=-5,
    waste_lowness=-10,
    novelty=-50,
    layouts=-11,
    is_layered=False,
)


def styles_for(rules: Rules) -> tuple[Style, ...]:
    """The hunts that take turns: a tuned one, and then those that mind the reserve more."""
    if rules.passes == 1:
        styles = [_ONE_PASS, _ONE_PASS._replace(reserve=-60, novelty=-28)]
    else:
        styles = [_MORE_PASSES, _MORE_PASSES._replace(reserve=-90, novelty=-30), _RESERVE_FIRST]
    return tuple(_adapted(style, rules) for style in styles)


def _adapted(style: Style, rules: Rules) -> Style:
    if rules.build != "any":
        style = style._replace(mixed_links=0, piles_needed=0)
    if rules.passes is None:
        return style._replace(waste=0)
    # The weights are for two redeals. Where there are more, each matters less.
    return style._replace(redeals=2 * style.redeals // max(rules.passes - 1, 2))


def short_styles_for(rules: Rules) -> tuple[Style, ...]:
    """Positions in a layer have taken as many moves, so cards that are up count for more."""
    tuned = styles_for(rules)[0]
    return tuple(tuned._replace(founded=founded) for founded in (30, 60))
