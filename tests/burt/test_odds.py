import json
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from cardproof import Card, CardproofError, burt
from cardproof.cards import PACK
from cardproof.cli.commands.odds import command

REFERENCE = json.loads((Path(__file__).parents[1] / "data" / "burt-odds.json").read_text())


def packs(least, most):
    return st.lists(st.sampled_from(PACK), min_size=least, max_size=most, unique=True)


def played_out(table, cards, draws):
    """The chance of each outcome, by dealing every order of `cards` on the engine itself."""
    if table.phase == "choice":
        return played_out(table.choose(draw=draws(table)), cards, draws)
    if not table.needs_card:
        return {table.last_hand.outcome: Fraction(1)}
    chances = Counter()
    for card in cards:
        for outcome, chance in played_out(table.deal(card), cards - {card}, draws).items():
            chances[outcome] += chance / len(cards)
    return chances


def as_odds(chances):
    return burt.Odds(chances["win"], chances["push"], chances["lose"])


def run(*arguments):
    result = CliRunner().invoke(command, arguments, catch_exceptions=False)
    assert result.exit_code == 0
    return result.output


def test_the_command_computes_every_reference_fraction():
    assert json.loads(run("--json"))["strategies"] == REFERENCE["strategies"]


def test_the_command_prints_the_table_and_the_house_edge():
    output = run()
    assert "5  D  S  S  S  S  S  D  D  D  D" in output
    assert "2.698% of a bet (exactly 12357559/458066700)" in output


def test_the_command_takes_used_cards_and_a_position():
    rest = [card for card in PACK if card not in (Card("KS"), Card("5H"))]
    best = burt.strategy_odds(burt.best_strategy(rest), rest)
    assert f"(exactly {-best.ev})" in run("--used", "KS, 5h")
    assert "49 cards unseen: draw." in run("--hand", "2S 3H", "--upcard", "7D")
    report = json.loads(run("--hand", "2S 3H", "--upcard", "3D", "--json"))
    assert report["best"] == "stand"
    assert Fraction(report["draw"]["ev"]) == burt.advise("2S 3H", "3D").draw.ev


@settings(max_examples=settings().max_examples // 5)
@given(packs(6, 7), st.booleans())
def test_odds_of_a_short_pack_equal_playing_every_deal(cards, by_composition):
    strategy = burt.best_strategy(cards, by_composition=by_composition)

    def draws(table):
        shown = (*table.player_cards, table.computer_cards[1])
        *held, upcard = (min(card.rank, 10) % 10 for card in shown)
        return strategy(burt.Situation(*sorted(held), upcard))

    played = played_out(burt.new_table().bet(1), frozenset(cards), draws)
    assert burt.strategy_odds(strategy, cards) == as_odds(played)


@given(packs(6, 9))
def test_advice_equals_playing_every_deal(cards):
    first, second, upcard, *unseen = cards
    advice = burt.advise([first, second], upcard, unseen)
    for draw, odds in ((True, advice.draw), (False, advice.stand)):
        chances = Counter()
        for hidden in unseen:
            table = burt.new_table().bet(1).deal(first).deal(second).deal(hidden).deal(upcard)
            played = played_out(table.choose(draw=draw), frozenset(unseen) - {hidden}, None)
            chances.update({outcome: chance / len(unseen) for outcome, chance in played.items()})
        assert odds == as_odds(chances)
    assert advice.should_draw == (advice.draw.ev > advice.stand.ev)


@settings(max_examples=settings().max_examples // 5)
@given(packs(6, 20), st.randoms(use_true_random=False))
def test_no_strategy_beats_the_best(cards, random):
    def ev(strategy):
        return burt.strategy_odds(strategy, cards).ev

    worst = ev(burt.best_strategy(cards, by_composition=True, to_lose=True))
    best = ev(burt.best_strategy(cards, by_composition=True))
    assert worst <= ev(lambda situation: random.random() < 0.5) <= best
    assert ev(lambda situation: situation.total <= 5) <= ev(burt.best_strategy(cards)) <= best


@pytest.mark.parametrize(("stake", "should_draw"), [(100, False), (-100, True)])
def test_a_view_advises_for_its_stake(stake, should_draw):
    table = burt.new_table("original").bet(stake).deal("4S").deal("5S").deal("KD").deal("2C")
    advice = table.view().advice()
    assert advice.stand == burt.advise("4S 5S", "2C").stand
    assert advice.should_draw == should_draw


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: burt.best_strategy("AS 2S 3S 4S 5S"), "5 is too few"),
        (lambda: burt.best_strategy([]), "0 is too few"),
        (lambda: burt.best_strategy("AS 2S 3S 4S 5S as"), "AS is given twice"),
        (lambda: burt.best_strategy(6), "not a list of cards"),
        (lambda: burt.strategy_odds("always_stand"), "a strategy is a function"),
        (lambda: burt.advise("AS", "2S"), "2 cards, not 1"),
        (lambda: burt.advise("AS 2S", "2S"), "2S is given twice"),
        (lambda: burt.advise("AS 2S", "3S", "4S 5S"), "2 is too few"),
        (lambda: burt.advise("AS 2S", "3S", "4S 5S AS"), "AS is on the table"),
    ],
)
def test_impossible_cards_are_refused(call, reason):
    with pytest.raises(CardproofError, match=reason):
        call()
