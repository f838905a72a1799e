"""`cardproof odds`: the exact odds of Burt's Game."""

import json
from typing import TYPE_CHECKING

import click

from cardproof.cards import PACK, Card
from cardproof.display.text_odds import OddsTable

if TYPE_CHECKING:
    from cardproof.burt import Odds

_HEADLINES = {
    "optimal_total_upcard": "By the table",
    "optimal_composition": "Best, by both cards",
    "baccarat_draw_0_to_5": "Draw on 0 to 5",
    "always_stand": "Always stand",
    "draw_at_most_9": "Always draw",
}


@click.command()
@click.option("--hand", metavar="CARDS", help="Your two cards: weigh this one choice.")
@click.option("--upcard", metavar="CARD", help="The computer's visible card, with --hand.")
@click.option("--used", metavar="CARDS", help="Cards of earlier hands since the last shuffle.")
@click.option("--json", "as_json", is_flag=True, help="Print exact fractions, as JSON.")
def command(hand: str | None, upcard: str | None, used: str | None, as_json: bool) -> None:
    """Burt's Game: exact odds and the best strategy.

    Counts every way in which the next hand can fall. Nothing is sampled.

    \b
    Examples:
      cardproof odds
      cardproof odds --used "KS QS 5H 5D 9C"
      cardproof odds --hand "2S 3H" --upcard 7D
    """
    from cardproof.burt.odds import as_cards

    if (hand is None) != (upcard is None):
        raise click.UsageError("--hand and --upcard go together")
    gone = as_cards(used or ())
    if hand is None or upcard is None:
        _report_strategies(_pack_without(gone), as_json)
    else:
        held, visible = as_cards(hand), Card(upcard)
        _report_choice(held, visible, _pack_without(as_cards((*held, visible, *gone))), as_json)


def _pack_without(gone: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(card for card in PACK if card not in gone)


def _report_strategies(pack: tuple[Card, ...], as_json: bool) -> None:
    from cardproof.burt import strategy_odds
    from cardproof.burt.strategies import BY_TOTAL, chart_rows, named_strategies

    strategies = named_strategies(pack)
    odds = {name: strategy_odds(strategy, pack) for name, strategy in strategies.items()}
    if as_json:
        report = {name: _fractions(odds[name]) for name in strategies}
        for name in BY_TOTAL:
            report[name]["table"] = chart_rows(strategies[name])
        click.echo(json.dumps({"strategies": report}, indent=2))
        return
    source = "a full pack" if len(pack) == len(PACK) else f"the {len(pack)} cards left"
    click.echo(f"Burt's Game, one hand from {source}: draw (D) or stand (S)\n")
    _print_chart(chart_rows(strategies["optimal_total_upcard"]))
    _print_odds("Strategy", {title: odds[name] for name, title in _HEADLINES.items()})
    edge = -odds["optimal_total_upcard"].ev
    click.echo(f"\nHouse edge, playing by the table: {float(edge):.3%} of a bet (exactly {edge}).")


def _report_choice(
    hand: tuple[Card, ...], upcard: Card, unseen: tuple[Card, ...], as_json: bool
) -> None:
    from cardproof.burt import advise

    advice = advise(hand, upcard, unseen)
    best = "draw" if advice.should_draw else "stand"
    if as_json:
        report = {"best": best, "draw": _fractions(advice.draw), "stand": _fractions(advice.stand)}
        click.echo(json.dumps(report, indent=2))
        return
    click.echo(f"{hand[0]} {hand[1]} against {upcard}, with {len(unseen)} cards unseen: {best}.")
    _print_odds("Choice", {"Draw": advice.draw, "Stand": advice.stand})


def _fractions(odds: "Odds") -> dict[str, object]:
    shares = {"win": odds.win, "push": odds.push, "lose": odds.lose, "ev": odds.ev}
    return {key: f"{share.numerator}/{share.denominator}" for key, share in shares.items()}


def _print_chart(rows: list[str]) -> None:
    click.echo("            Computer's visible card (T is any ten or court card)")
    click.echo("Your total  " + "  ".join("TA23456789"))
    for total, row in enumerate(rows):
        cells = (click.style(cell, fg="green", bold=True) if cell == "D" else cell for cell in row)
        click.echo(f"{total:>10}  " + "  ".join(cells))


def _print_odds(heading: str, rows: "dict[str, Odds]") -> None:
    table = OddsTable(label_width=20, decimals=3)
    click.echo(f"\n{table.heading(heading)}")
    for title, odds in rows.items():
        click.echo(table.row(title, odds))
