"""The relatives of Canfield, against games that PySolFC itself dealt and played."""

import json
from pathlib import Path

import pytest

from cardproof.canfield import State, deal


def recorded(name):
    with open(Path(__file__).parents[1] / "data" / "family" / name) as file:
        games = [json.loads(line) for line in file]
    return [pytest.param(game, id=f"{game['game']} {game['number']}") for game in games]


@pytest.mark.parametrize("game", recorded("deals.jsonl"))
def test_a_game_number_gives_pysolfcs_deal_of_that_game(game):
    piles = {name: game[name] for name in ("foundations", "tableau", "reserve", "stock")}
    assert deal(pysol=game["number"], rules=game["game"]) == State(**piles, rules=game["game"])


@pytest.mark.parametrize("game", recorded("playouts.jsonl"))
def test_the_legal_moves_are_pysolfcs_at_every_step(game):
    state = deal(pysol=game["number"], rules=game["game"])
    for step in game["steps"]:
        assert sorted(map(str, state.legal_moves())) == sorted(step["legal"])
        if step["move"] is not None:
            state = state.apply(step["move"])
