import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import islice
from math import hypot
from pathlib import Path
from statistics import fmean, stdev

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import cardproof
from cardproof import CardproofError, burt
from cardproof.burt import counting
from cardproof.burt.betting import new_weigher
from cardproof.burt.counting import Betting
from cardproof.burt.kernel.games import Games
from cardproof.burt.odds import as_cards, stock_to_deal
from cardproof.burt.running_count import DIVISOR, TAGS
from cardproof.burt.table import trusted_table
from cardproof.burt.transition import opening, value
from cardproof.cards import PACK
from cardproof.cli.commands.odds import command

SHORT_PACK = (7, 1, 2, 1, 0, 2, 1, 2, 2, 1)


def packs(least, most):
    sizes = st.integers(least, most)
    return st.builds(lambda cards, size: cards[:size], st.permutations(PACK), sizes)


def table_with(cards, rules="fair", **money):
    layout = opening()._replace(used=frozenset(PACK) - frozenset(cards), **money)
    return trusted_table(burt.Rules(rules), layout)


@pytest.mark.slow
@given(packs(6, 52))
def test_the_edge_equals_the_counted_fraction(cards):
    best = burt.best_strategy(cards, by_composition=True)
    assert burt.edge(cards) == burt.strategy_odds(best, cards).ev


def test_the_edge_of_a_full_pack_and_of_too_few_cards():
    assert burt.edge() == Fraction(-6167789, 229033350)
    with pytest.raises(CardproofError, match="5 is too few"):
        burt.edge("AS 2S 3S 4S 5S")


@given(packs(6, 52))
def test_the_kernel_chooses_as_the_advice_does(cards):
    first, second, upcard, *unseen = cards
    stock = [sum(value(card) == each for card in unseen) for each in range(10)]
    total = (value(first) + value(second)) % 10
    draws = new_weigher().should_draw(stock, total, value(upcard))
    assert draws == burt.advise([first, second], upcard, unseen).should_draw


@settings(max_examples=settings().max_examples // 5)
@given(packs(6, 52))
def test_a_player_held_to_the_table_has_the_tables_edge(cards):
    edge = counting.edge_of(stock_to_deal(cards), counting._table_player())
    assert edge == burt.strategy_odds(burt.best_strategy(), cards).ev


RICH = "AS AH AD 9S KS KH KD"


@pytest.mark.parametrize(
    ("cards", "rules", "player", "amount"),
    [
        (PACK, "fair", 100_000, 1),
        ("TS TH TD JS JH JD QS", "fair", 100_000, 1),
        (RICH, "fair", 100_000, 10_000),
        (RICH, "fair", 700, 700),
        (RICH, "fair", 199_300, 700),
        (RICH, "original", 205_000, 1),
        (RICH, "original", -5, -5),
    ],
)
def test_a_view_advises_a_bet_that_the_table_takes(cards, rules, player, amount):
    table = table_with(as_cards(cards), rules, player_bank=player, computer_bank=200_000 - player)
    advice = table.view().bet_advice()
    assert advice == burt.BetAdvice(burt.edge(cards), amount)
    with pytest.raises(CardproofError, match="no bet to place"):
        table.bet(advice.amount).view().bet_advice()


def next_packs(table):
    """The chance of each pack after this hand, by dealing it in every way on the engine."""

    def dealt(table, chance):
        if table.phase == "choice":
            yield from dealt(table.choose(draw=table.view().advice().should_draw), chance)
        elif table.needs_card:
            alike = defaultdict(list)
            for card in table.pack:
                alike[value(card)].append(card)
            for cards in alike.values():
                yield from dealt(table.deal(cards[0]), chance * len(cards) / len(table.pack))
        elif not table.last_hand.reshuffled:
            yield table.pack, chance

    chances = Counter()
    for pack, chance in dealt(table.bet(1), Fraction(1)):
        chances[pack] += chance
    return chances


@pytest.mark.slow
@pytest.mark.parametrize(
    "cards",
    [
        "TS TH TD TC JS JH JD JC QS QH QD QC KS KH KD KC 5S 9S",
        "TS TH TD TC JS JH JD JC 3S 3H 3D 7S 7H 7D 7C 8S",
        "TS TH AS 2S 3S 4S 4H 5S 6S 7S 9S 9H",
        "AS AH AD AC 4S 4H 4D 6S 6H 6D 6C 8S 8H 8D 8C",
    ],
)
def test_the_census_equals_dealing_a_short_pack_in_every_way(cards):
    start = tuple(card for card in PACK if card in as_cards(cards))
    chances, expected, counted = Counter({start: Fraction(1)}), defaultdict(Counter), Counter()
    while chances:
        pack = max(chances, key=len)
        chance, edge = chances.pop(pack), burt.edge(pack)
        sums = {"hands": 1, "favourable": edge > 0, "gain": max(edge, 0), "net": edge}
        expected[len(pack)].update({name: chance * each for name, each in sums.items()})
        if 9 * sum(TAGS[value(card)] for card in start if card not in pack) >= len(pack):
            counted.update(hands=chance, gain=chance * edge)
        if len(pack) >= counting.FEWEST_CARDS + 4:
            for after, further in next_packs(table_with(pack)).items():
                chances[after] += chance * further

    tally = counting.take_census(new_weigher(), stock_to_deal(start), TAGS, lambda share: None)
    found = {depth.cards: depth for depth in counting.depths_of(tally)}
    assert found.keys() == expected.keys() and len(found) > 1
    for cards_left, sums in expected.items():
        for name, each in sums.items():
            assert getattr(found[cards_left], name) == pytest.approx(float(each), abs=1e-13)
    count = counting.count_of(tally, TAGS, 9)
    assert (count.hands, count.gain) == pytest.approx((counted["hands"], counted["gain"]))


@pytest.fixture
def short_pack(monkeypatch):
    monkeypatch.setattr(counting, "FULL_PACK", SHORT_PACK)


def run(*arguments):
    result = CliRunner().invoke(command, ["--counting", *arguments], catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout


@pytest.mark.slow
def test_only_the_games_depend_on_the_seed(short_pack):
    first, again, other = (json.loads(run("--json", "--packs=9", f"--seed={n}")) for n in (1, 1, 2))
    assert first == again
    assert {key for key in first if first[key] != other[key]} == {"seed", "break_the_bank"}
    assert first["gain_per_pack_error"] == first["favourable_error"] == 0
    assert first["gain_per_pack"] == pytest.approx(sum(d["gain"] for d in first["by_cards_left"]))
    for campaign in first["break_the_bank"]:
        assert campaign["games"] >= 2 and campaign["error"] > 0 and campaign["hands"] >= 10


@pytest.mark.slow
def test_the_text_fits_a_terminal_and_the_plot_is_drawn(short_pack, tmp_path):
    best, by_table = (
        json.loads(run("--json", "--packs=9", *more)) for more in ([], ["--by-table"])
    )
    assert by_table["flat_edge"] < best["flat_edge"]
    text = run("--packs=9", "--plot", tmp_path / "odds.SVG")
    assert f"${best['gain_per_pack']:.7f}" in text
    assert "$500 with an edge" in text
    assert max(map(len, text.splitlines())) <= 80
    assert text.index("Bet $10,000") < text.index("Winning the") < text.index("By cards left")
    assert re.search(r"\$500 with an edge +too few games", text)
    more = " ".join(run("--packs=30000").split())
    assert re.search(r"in \d+% of games, and in the other \d+% the player is ruined.* hands", more)
    assert "Cards left" in (tmp_path / "odds.SVG").read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--counting --used KS", "--used cannot go with --counting"),
        ("--seed 1", "--seed needs --counting"),
        ("--by-table", "--by-table needs --counting"),
        ("--counting --packs 0", "--packs"),
        ("--counting --plot odds.txt", "must end in .png"),
        ("--counting --plot nowhere/odds.png", "its folder does not exist"),
    ],
)
def test_bad_options_are_refused_before_any_work(arguments, cause, monkeypatch):
    monkeypatch.delattr(counting, "take_census")
    result = CliRunner().invoke(command, arguments.split())
    assert cause in result.output + str(result.exception)


_SHORT_STUDY = f"""
from cardproof.burt import counting
counting.FULL_PACK = {(7, 1, 0, 2, 0, 1, 0, 2, 0, 1)}
counting.BETTINGS = counting.Betting(10_000), counting.Betting(10_000, 5_000, True)
found = counting.study(packs=200, seed=5, by_table=False, progress=lambda share: None)
print(found.campaigns, found.removal, [[round(each, 12) for each in d] for d in found.depths])
"""


def test_the_uncompiled_kernel_warns_and_gives_the_same_figures(tmp_path):
    binaries = shutil.ignore_patterns("*.so", "*.pyd")
    shutil.copytree(Path(cardproof.__file__).parent, tmp_path / "cardproof", ignore=binaries)
    compiled, plain = (
        subprocess.run(
            [sys.executable, "-c", _SHORT_STUDY],
            env=os.environ | variables,
            capture_output=True,
            text=True,
            check=True,
        )
        for variables in ({}, {"PYTHONPATH": str(tmp_path)})
    )
    assert plain.stdout == compiled.stdout
    assert "not compiled" in plain.stderr


def split_mix(state):
    while True:
        state = (state + 0x9E3779B97F4A7C15) % 2**64
        bits = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        yield bits ^ bits >> 31


def hands_on_the_table(cards, seed):
    """For each pack: the edge, the count's advice and the gain of each hand."""
    values, chance = sorted(map(value, cards)), split_mix(seed)

    def drawn():
        at, last = (next(chance) >> 8) * len(left) >> 56, len(left) - 1
        values[at], values[last] = values[last], values[at]
        left.remove(card := next(card for card in left if value(card) == values[last]))
        return card

    while True:
        left, hands = list(cards), []
        while len(left) >= counting.FEWEST_CARDS:
            count = sum(TAGS[value(card)] for card in cards if card not in left)
            table, has_edge, counts_high = (
                table_with(left),
                burt.edge(left) > 0,
                4 * count >= len(left),
            )
            first, second, upcard, hidden = (drawn() for _ in range(4))
            table = table.bet(1).deal(first).deal(second).deal(hidden).deal(upcard)
            table = table.choose(draw=table.view().advice().should_draw)
            while table.needs_card:
                table = table.deal(drawn())
            hands.append((has_edge, counts_high, table.last_hand.gain))
        yield hands


@pytest.mark.parametrize("stock", [(16, 4, 0, 4, 0, 4, 0, 4, 0, 4), (7, 2, 1, 2, 2, 1, 2, 2, 1, 2)])
def test_the_sampled_games_are_those_that_the_table_plays_with_the_same_cards(stock):
    cards = [
        card for each in range(10) for card in [c for c in PACK if value(c) == each][: stock[each]]
    ]
    bettings = [Betting(60_000, 60_000), Betting(70_000, 30_000), Betting(90_000, 20_000, True)]
    packs = list(islice(hands_on_the_table(cards, seed=7), 100))
    census = counting.take_census(new_weigher(), stock, TAGS, lambda share: None)
    games = Games(new_weigher(), stock, counting.FEWEST_CARDS, census.has_edge, 7)
    games.seat(bettings, TAGS, 4)
    games.play(len(packs), True)
    for seat, betting in enumerate(bettings):
        table, length, lengths, wins = burt.new_table(), 0, [], 0
        bank, total = table.player_bank, table.player_bank + table.computer_bank
        for hands in packs:
            for has_edge, counts_high, gain in hands:
                is_high = counts_high if betting.by_count else has_edge
                bank += gain * min(betting.high if is_high else betting.low, bank, total - bank)
                length += 1
                if bank in (0, total):
                    lengths.append(length)
                    bank, length, wins = table.player_bank, 0, wins + (bank > 0)
                    break
        sums = [each[seat] for each in (games.games, games.wins, games.hands, games.squares)]
        found = counting._campaign(betting, *sums)
        assert found.games == len(lengths) >= 10 and found.chance == wins / len(lengths)
        assert found.hands == pytest.approx(fmean(lengths))
        assert found.hands_error == pytest.approx(stdev(lengths) / len(lengths) ** 0.5)


@pytest.mark.soak
def test_the_figures_of_a_full_pack_agree_with_whole_games_on_the_table():
    study = counting.study(packs=50_000, seed=1, by_table=False, progress=lambda share: None)
    campaign = study.campaigns[0]
    assert (study.count.tags, study.count.divisor) == (TAGS, DIVISOR)
    assert study.depths[0].net == pytest.approx(float(study.first_edge))
    arguments = ["--seeds", "1-100", "--betting", str(campaign.betting)]
    output = subprocess.check_output(
        [sys.executable, "-m", "benchmarks.burt_games", *arguments],
        cwd=Path(__file__).parents[2],
        text=True,
    )
    played = {name: rest for name, *rest in re.findall(r"(\w.*?) +(\S+) ± (\S+)", output)}
    for name, figure, error in [
        ("chance", campaign.chance, campaign.error),
        ("hands", campaign.hands, campaign.hands_error),
        ("hands per pack", study.hands_per_pack, 0),
        ("favourable per pack", study.favourable * study.hands_per_pack, 0),
        ("gain per pack", study.gain_per_pack, 0),
        ("won per pack", study.gain_per_pack, 0),
        ("counted gain per pack", study.count.gain, 0),
    ]:
        mean, its_error = map(float, played[name])
        assert abs(mean - figure) < 3.5 * hypot(error, its_error), name
