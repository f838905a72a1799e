"""`cardproof odds`: the exact odds of Burt's Game, and what counting cards is worth."""

import json
from typing import TYPE_CHECKING

import click

from cardproof.cards import PACK, Card
from cardproof.cli.options import flags_given
from cardproof.cli.terminal import plain_warnings, share_progress
from cardproof.display.burt.text_odds import OddsTable
from cardproof.display.plots import check_plot
from cardproof.files import is_standard_output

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
@click.option("--counting", is_flag=True, help="What a card counter can win. Takes under a minute.")
@click.option("--by-table", is_flag=True, help="The counter draws by the full pack's table.")
@click.option(
    "--packs",
    type=click.IntRange(min=1),
    default=2_000_000,
    metavar="N",
    help="Sample the counter's games over this many packs.  [default: 2000000]",
)
@click.option(
    "--seed",
    type=click.IntRange(0, 2**32 - 1),
    default=1,
    metavar="N",
    help="For those games.  [default: 1]",
)
@click.option("--plot", metavar="PATH", help="Draw the counter's odds as .png, .svg or .pdf.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def command(
    hand: str | None,
    upcard: str | None,
    used: str | None,
    as_json: bool,
    *,
    counting: bool,
    by_table: bool,
    packs: int,
    seed: int,
    plot: str | None,
) -> None:
    """Burt's Game: exact odds, the best strategy, and counting.

    Counts every way in which the next hand can fall. Only the whole games of --counting are
    sampled.

    \b
    Examples:
      cardproof odds
      cardproof odds --used "KS QS 5H 5D 9C"
      cardproof odds --hand "2S 3H" --upcard 7D
      cardproof odds --counting --plot counting.png
    """
    from cardproof.burt.odds import as_cards

    if counting:
        if flags := flags_given("hand", "upcard", "used"):
            raise click.UsageError(f"{flags} cannot go with --counting, which covers whole packs")
        _report_counting(by_table, packs, seed, plot, as_json)
        return
    if flags := flags_given("by_table", "packs", "seed", "plot"):
        raise click.UsageError(f"{flags} needs --counting")
    if (hand is None) != (upcard is None):
        raise click.UsageError("--hand and --upcard go together")
    gone = as_cards(used or ())
    if hand is None or upcard is None:
        _report_strategies(_pack_without(gone), as_json)
    else:
        held, visible = as_cards(hand), Card(upcard)
        _report_choice(held, visible, _pack_without(as_cards((*held, visible, *gone))), as_json)


def _report_counting(
    by_table: bool, packs: int, seed: int, plot: str | None, as_json: bool
) -> None:
    from cardproof.burt.counting import study
    from cardproof.display.burt import counting_plot, counting_report

    if plot is not None:
        check_plot(plot)
    with plain_warnings(), share_progress("Counting") as progress:
        try:
            found = study(packs=packs, seed=seed, by_table=by_table, progress=progress)
        except MemoryError:
            raise click.ClickException("--counting needs about 600 MB of memory") from None
    try:
        if plot is not None:
            counting_plot.write_plot(found, plot)
    finally:  # a plot that fails must not cost the figures
        report = json.dumps(counting_report.as_json(found), indent=2) if as_json else None
        click.echo(report or counting_report.as_text(found), err=is_standard_output(plot))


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
