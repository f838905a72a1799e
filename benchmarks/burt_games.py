"""Whole games of a card counter on the verified `Table`, to compare with `odds --counting`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import Final, NamedTuple

import click

from cardproof import burt
from cardproof.burt.betting import new_weigher
from cardproof.burt.counting import BETTINGS, Betting
from cardproof.burt.odds import VALUES
from cardproof.burt.table import trusted_table
from cardproof.burt.transition import TABLE_LIMIT, opening, value
from cardproof.cli.options import SeedRange
from cardproof.cli.running import run
from cardproof.cli.terminal import share_progress

_TAGS: Final = (-1, 0, 0, 1, 0, 0, 1, 1, 1, 0)
_DIVISOR: Final = 4
"""The count of docs/players/burt.md."""


class Estimate(NamedTuple):
    mean: float
    error: float


class Played(NamedTuple):
    chance: Estimate
    hands: Estimate
    hands_per_pack: Estimate
    favourable_per_pack: Estimate
    gain_per_pack: Estimate
    """The sum of the edges of the hands that had one."""
    won_per_pack: Estimate
    """What $1 on each of those hands really won."""
    counted_gain_per_pack: Estimate


def play_games(betting: Betting, seeds: Iterable[int]) -> Played:
    wins, lengths, packs = [], [], []
    for seed in seeds:
        dealer, table, length = burt.Dealer(seed), burt.new_table(), 0
        while not table.is_over:
            start = table
            table, sums = _play_pack(dealer, start, betting)
            length += round(sums[0])
            if table.is_over:  # a pack that is cut short, or left out, would bias the sums
                _, sums = _play_pack(dealer, _with_even_money(start), Betting(1))
            packs.append(sums)
        wins.append(float(table.computer_bank == 0))
        lengths.append(length)
    return Played(_estimate(wins), _estimate(lengths), *map(_estimate, zip(*packs, strict=True)))


def _with_even_money(table: burt.Table) -> burt.Table:
    return trusted_table(table.rules, opening()._replace(shuffles=table.shuffles))


def _play_pack(
    dealer: burt.Dealer, table: burt.Table, betting: Betting
) -> tuple[burt.Table, list[float]]:
    """Gives the table after the pack, and the pack's sums in the order of `Played`."""
    weigher, shuffles, count, rows = new_weigher(), table.shuffles, 0, []
    while table.shuffles == shuffles and not table.is_over:
        view = table.view()
        edge = float(view.bet_advice().edge)
        counts_high = count * _DIVISOR >= len(view.unseen)
        is_high = counts_high if betting.by_count else edge > 0
        bet = min(betting.high if is_high else betting.low, table.max_bet)
        table = dealer.serve(table.bet(bet))
        # The same choice as `view.advice()`, by a property test, and many times as fast.
        view = table.view()
        unseen = Counter(map(value, view.unseen))
        upcard = value(table.computer_cards[1])
        draw = weigher.should_draw([unseen[each] for each in VALUES], view.player_total, upcard)
        table = dealer.serve(table.choose(draw=draw))
        hand = table.last_hand
        assert hand is not None
        count += sum(_TAGS[value(card)] for card in hand.player_cards + hand.computer_cards)
        rows.append((1, edge > 0, max(edge, 0), (edge > 0) * hand.gain / bet, counts_high * edge))
    return table, [sum(column) for column in zip(*rows, strict=True)]


def _estimate(values: Sequence[float]) -> Estimate:
    return Estimate(fmean(values), stdev(values) / sqrt(len(values)))


@click.command()
@click.option("--seeds", type=SeedRange(), default="1-100", show_default=True)
@click.option(
    "--betting",
    type=click.Choice([str(betting) for betting in BETTINGS]),
    default=str(Betting(TABLE_LIMIT)),
    show_default=True,
)
def command(*, seeds: range, betting: str) -> int:
    """Play a game for each seed, and print each mean with its standard error."""
    if len(seeds) < 2:
        raise click.UsageError("a standard error needs at least two seeds")
    with share_progress("Playing") as progress:

        def reported() -> Iterator[int]:
            for index, seed in enumerate(seeds):
                progress(index / len(seeds))
                yield seed

        played = play_games(next(each for each in BETTINGS if str(each) == betting), reported())
    for name, (mean, error) in played._asdict().items():
        print(f"{name.replace('_', ' '):24}{mean:12.6g} ± {error:.2g}")
    return 0


if __name__ == "__main__":
    run(command, "benchmarks.burt_games")
