"""`cardproof odds`: the exact odds of Burt's Game."""

import json
from typing import TYPE_CHECKING

import click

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
@click.option("--json", "as_json", is_flag=True, help="Print every strategy, in exact fractions.")
def command(as_json: bool) -> None:
    """Burt's Game: exact odds and the best strategy.

    Counts every way in which the first hand of a full pack can fall. Nothing is sampled.
    """
    from cardproof.burt import strategy_odds
    from cardproof.burt.strategies import chart_rows, named_strategies

    strategies = named_strategies()
    odds = {name: strategy_odds(strategy) for name, strategy in strategies.items()}
    charts = {
        name: chart_rows(strategy)
        for name, strategy in strategies.items()
        if name.endswith("total_upcard")
    }
    if as_json:
        report = {name: _fractions(odds[name]) for name in strategies}
        for name, rows in charts.items():
            report[name]["table"] = rows
        click.echo(json.dumps({"strategies": report}, indent=2))
    else:
        _print_chart(charts["optimal_total_upcard"])
        _print_odds(odds)


def _fractions(odds: "Odds") -> dict[str, object]:
    shares = {"win": odds.win, "push": odds.push, "lose": odds.lose, "ev": odds.ev}
    return {key: f"{share.numerator}/{share.denominator}" for key, share in shares.items()}


def _print_chart(rows: list[str]) -> None:
    click.echo("Burt's Game, first hand of a full pack: draw (D) or stand (S)\n")
    click.echo("            Computer's visible card (T is any ten or court card)")
    click.echo("Your total  " + "  ".join("TA23456789"))
    for total, row in enumerate(rows):
        cells = (click.style(cell, fg="green", bold=True) if cell == "D" else cell for cell in row)
        click.echo(f"{total:>10}  " + "  ".join(cells))


def _print_odds(odds: "dict[str, Odds]") -> None:
    click.echo(f"\n{'Strategy':<20}{'Win':>9}{'Push':>9}{'Lose':>9}{'Per $1':>10}")
    for name, title in _HEADLINES.items():
        row = odds[name]
        shares = "".join(f"{float(share):>9.3%}" for share in (row.win, row.push, row.lose))
        click.echo(f"{title:<20}{shares}{float(row.ev):>+10.5f}")
    edge = -odds["optimal_total_upcard"].ev
    click.echo(f"\nHouse edge against the table: {float(edge):.3%} of each bet (exactly {edge}).")
