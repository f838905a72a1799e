import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardproof import CardproofError, burt
from cardproof.errors import NeedsUpgradeError
from cardproof.playing.burt.store import Store, decode, encode

VERSION_1 = (Path(__file__).parents[1] / "data" / "burt-save-v1.json").read_bytes()


@pytest.fixture
def save(data_folder):
    data_folder.mkdir()
    return data_folder / "burt.json"


def test_a_version_1_save_opens_in_mid_hand(burt_game, save):
    dealer, table = burt.Dealer(1), burt.new_table()
    for bet, draw in (500, False), (10_000, True):
        table = dealer.serve(dealer.serve(table.bet(bet)).choose(draw=draw))
    save.write_bytes(VERSION_1)
    player = burt_game()
    assert player.app.controller.table == dealer.serve(table.bet(25))
    assert "resumed, after 2 hands" in player.text
    assert encode(decode(VERSION_1)) == VERSION_1


def test_options_resume_their_own_game_and_keep_the_others(burt_game, save):
    save.write_bytes(VERSION_1)
    for options, said in [
        ((None, burt.Rules.ORIGINAL), "Seed 7"),
        ((7, burt.Rules.FAIR), "game (seed 7) is kept"),
        ((1, burt.Rules.FAIR), "resumed, after 2 hands"),
    ]:
        player = burt_game(*options)
        assert said in player.text
        player.press("1", "enter").close()
    saved = decode(save.read_bytes()).unfinished
    assert [(game.dealer.seed, len(game.actions)) for game in saved] == [(1, 5), (7, 5), (7, 1)]


def test_giving_up_asks_first_and_counts_as_a_loss(burt_game, save):
    player = burt_game(1).press("5", "enter", "s", "g")
    assert "Give up this game?" in player.text
    assert "You bet $5" in player.press("enter", "escape").text
    assert "$100,000 $100,000" in player.press("g", "y").text
    record = decode(save.read_bytes())
    assert (record.games, record.wins, record.unfinished) == (1, 0, ())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"]\n}", b"", "not complete JSON"),
        (b"burt", b"canfield", "not a saved game"),
        (b"10000 draw", b"10001 draw", "the table's limit"),
        (b"500 stand", b"stand 500", "a bet must be placed first"),
        (b"500 stand", b"5e2 stand", "'5e2' is not a bet"),
        (b'"seed": 1', b'"seed": -1', "a seed is a whole number"),
        (b'"wins": 1', b'"wins": 4', "do not add up"),
    ],
)
def test_a_damaged_save_is_set_aside(burt_game, save, old, new, cause):
    save.write_bytes(damaged := VERSION_1.replace(old, new))
    player = burt_game(2)
    assert cause in player.app.controller.store.damage
    assert "The saved game is damaged" in player.text
    player.press("enter", "5", "enter")
    assert save.with_stem("burt-damaged").read_bytes() == damaged
    assert json.loads(save.read_bytes())["unfinished"][0]["actions"] == "5"


def test_a_later_releases_save_is_left_alone(burt_game, save):
    save.write_bytes(VERSION_1.replace(b'"original"', b'"punto"'))
    with pytest.raises(NeedsUpgradeError, match="'punto'"), Store.open(save.parent):
        pass
    save.write_bytes(newer := VERSION_1.replace(b'"version": 1', b'"version": 2'))
    assert "NOT SAVED" in burt_game(1).press("enter", "5", "enter").text
    assert save.read_bytes() == newer


def test_the_two_games_save_side_by_side_but_not_two_copies_of_one(burt_game, canfield):
    canfield(1, "antic")
    assert "NOT SAVED" not in burt_game(1).text
    assert "another copy of the game" in burt_game(1).text


@given(st.integers(0, len(VERSION_1)), st.binary(max_size=3), st.integers(0, 3))
def test_a_changed_save_is_read_or_refused_with_a_cause(at, added, removed):
    with suppress(CardproofError):
        record = decode(VERSION_1[:at] + added + VERSION_1[at + removed :])
        assert decode(encode(record)) == record
