"""Games recorded by running the published listing, unchanged, on an interpreter."""

import json
from pathlib import Path

import pytest

from cardproof import IllegalBetError, burt

DATA = Path(__file__).parents[1] / "data" / "burt-games.jsonl"
GAMES = [json.loads(line) for line in DATA.read_text().splitlines()]
ENDINGS = {burt.Outcome.LOSE: "player-broke", burt.Outcome.WIN: "bank-broke"}


def games(keep):
    return pytest.mark.parametrize("game", list(filter(keep, GAMES)), ids=lambda game: game["name"])


def replay(game, rules):
    table = burt.new_table(rules)
    for hand in game["hands"]:
        *refused, accepted = hand["bets"]
        for amount in refused:
            with pytest.raises(IllegalBetError):
                table.bet(amount)
        table, cards = table.bet(accepted), list(hand["cards"])
        while table.needs_card:
            table = table.deal(cards.pop(0))
        table = table.choose(draw=hand["draw"])
        while table.needs_card:
            table = table.deal(cards.pop(0))
        last = table.last_hand
        assert cards == []
        assert (last.player_total, last.computer_total, last.outcome) == (
            hand["player_total"],
            hand["computer_total"],
            hand["outcome"],
        )
        assert table.player_bank == hand["player_bank"]
        assert table.computer_bank == hand["computer_bank"]
        assert last.reshuffled == (len(table.pack) == 52) == hand["reshuffled_after"]
    assert (ENDINGS[table.last_hand.outcome] if table.is_over else "running") == game["end"]


def test_every_game_is_there():
    assert len(GAMES) == 41


@games(lambda game: True)
def test_replays_under_original(game):
    replay(game, "original")


@games(lambda game: not game["quirk"])
def test_replays_under_fair(game):
    replay(game, "fair")


@games(lambda game: game["quirk"])
def test_fair_refuses_a_bet_of_each_quirk(game):
    with pytest.raises(IllegalBetError):
        replay(game, "fair")
