"""A study of counting in Burt's Game, as text and as JSON."""

import textwrap
from collections.abc import Iterator
from typing import Final

from cardproof.burt.counting import Betting, Campaign, Study
from cardproof.burt.transition import OPENING_BANK, TABLE_LIMIT
from cardproof.words import dollars

VALUE_NAMES: Final = "TA23456789"
RANK_ORDER: Final = (*range(1, 10), 0)
FEWEST_GAMES_SHOWN: Final = 30
"""With fewer, a standard error would mislead."""

_WIDTH: Final = 79


def as_json(study: Study) -> dict[str, object]:
    """An error of 0 marks a figure that is exact."""
    count = study.count
    return {
        "play": "table" if study.by_table else "best",
        "compositions": study.compositions,
        "hands_per_pack": study.hands_per_pack,
        "flat_edge": study.flat_edge,
        "favourable": study.favourable,
        "favourable_error": 0.0,
        "gain_per_pack": study.gain_per_pack,
        "gain_per_pack_error": 0.0,
        "by_cards_left": [
            {
                "cards": depth.cards,
                "hands": depth.hands,
                "favourable": depth.favourable / depth.hands,
                "edge_when_favourable": depth.gain / depth.favourable if depth.favourable else None,
                "mean_edge": depth.net / depth.hands,
                "gain": depth.gain,
            }
            for depth in study.depths
        ],
        "removal": {VALUE_NAMES[value]: float(study.removal[value]) for value in RANK_ORDER},
        "count": {
            "tags": {VALUE_NAMES[value]: count.tags[value] for value in RANK_ORDER},
            "divisor": count.divisor,
            "bets": count.hands / study.hands_per_pack,
            "gain_per_pack": count.gain,
            "share": count.gain / study.gain_per_pack,
            "share_error": 0.0,
        },
        "seed": study.seed,
        "break_the_bank": [
            {
                "betting": str(campaign.betting),
                "high_bet": campaign.betting.high,
                "low_bet": campaign.betting.low,
                "games": campaign.games,
                "chance": campaign.chance,
                "error": campaign.error,
                "hands": campaign.hands,
                "hands_error": campaign.hands_error,
            }
            for campaign in study.campaigns
        ],
    }


def as_text(study: Study) -> str:
    sections = _answer, _campaigns, _count, _summary, _depths
    return "\n\n".join("\n".join(section(study)) for section in sections)


def play_in_words(study: Study) -> str:
    return "by the full pack's table" if study.by_table else "as is best for each hand"


def _answer(study: Study) -> Iterator[str]:
    yield f"Burt's Game for a counter who draws {play_in_words(study)}"
    yield ""
    bold = next(each for each in study.campaigns if each.betting == Betting(TABLE_LIMIT))
    ending = "Too few games were played to say how often that breaks the bank; raise --packs."
    if bold.games >= FEWEST_GAMES_SHOWN:
        ending = (
            f"That breaks the bank in {bold.chance:.0%} of games, and in the other "
            f"{1 - bold.chance:.0%} the player is ruined. "
            f"A game takes {bold.hands:,.0f} hands on average."
        )
    opening = f"Bet {dollars(TABLE_LIMIT)} on the {study.favourable:.1%} of hands with an edge"
    yield from textwrap.wrap(f"{opening}, and $1 on the rest. {ending}", _WIDTH)


def _summary(study: Study) -> Iterator[str]:
    gain = study.gain_per_pack
    yield f"One pack (exact, over all {study.compositions:,} compositions)"
    yield f"  Hands                       {study.hands_per_pack:.4f}"
    yield f"  Mean edge, betting flat     {study.flat_edge:+.4%}"
    yield f"  Hands with an edge          {study.favourable:.4%}"
    at_limit = f"${gain * TABLE_LIMIT:,.2f} at {dollars(TABLE_LIMIT)}"
    yield f"  Gain for each $1 on those   ${gain:.7f}, or {at_limit}"


def _depths(study: Study) -> Iterator[str]:
    yield "By cards left (exact)"
    yield "  Cards   Hands a pack   Mean edge   With an edge   Edge then   Share of gain"
    for depth in study.depths:
        if depth.favourable:
            share = depth.favourable / depth.hands
            yield (
                f"{depth.cards:7}{depth.hands:15.4f}{depth.net / depth.hands:+12.2%}"
                f"{'<0.01%' if share < 1e-4 else f'{share:.2%}':>15}"
                f"{depth.gain / depth.favourable:+12.2%}{depth.gain / study.gain_per_pack:16.1%}"
            )
    most = max(depth.cards for depth in study.depths if depth.favourable)
    yield f"  With more than {most} cards left, the player never has an edge."


def _count(study: Study) -> Iterator[str]:
    count = study.count
    first_edge = float(study.first_edge)
    yield f"What removing a card adds to a full pack's edge of {first_edge:+.3%} (exact)"
    for label, cells in (
        ("Card", (VALUE_NAMES[value] for value in RANK_ORDER)),
        ("Adds, %", (f"{100 * float(study.removal[value]):+.3f}" for value in RANK_ORDER)),
        ("Tag", (f"{count.tags[value]:+}".replace("+0", "0") for value in RANK_ORDER)),
    ):
        yield f"  {label:7}" + "".join(f"{cell:>7}" for cell in cells)
    yield ""
    yield "A count that a person can keep (exact)"
    yield "  From each shuffle, add up the tags of the cards dealt; T is any ten or court."
    yield f"  Bet high while {count.divisor} times the count is at least the number of cards left."
    yield (
        f"  That is {count.hands / study.hands_per_pack:.2%} of hands. It gains ${count.gain:.7f} "
        "a pack for each $1, which is"
    )
    share = count.gain / study.gain_per_pack
    yield f"  {share:.1%} of the best gain, if you also draw {play_in_words(study)}."


def _campaigns(study: Study) -> Iterator[str]:
    yield (
        f"Winning the computer's {dollars(OPENING_BANK)} "
        f"(sampled with seed {study.seed}; ± is a standard error)"
    )
    yield f"  {'Betting':22}{'Chance, %':>18}{'Hands a game':>24}{'Games':>12}"
    yield from map(_campaign, study.campaigns)
    yield "  A bet that is not flat is $1 on the other hands. A game not won ends in ruin."


def _campaign(campaign: Campaign) -> str:
    if campaign.games < FEWEST_GAMES_SHOWN:
        return f"  {campaign.betting!s:22}{'too few games; raise --packs':>42}{campaign.games:>12,}"
    chance = f"{100 * campaign.chance:.2f} ± {100 * campaign.error:.2f}"
    decimals = 1 if campaign.hands_error < 1 else 0
    hands = f"{campaign.hands:,.{decimals}f} ± {campaign.hands_error:,.{decimals}f}"
    return f"  {campaign.betting!s:22}{chance:>18}{hands:>24}{campaign.games:>12,}"
