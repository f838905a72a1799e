"""The terminal game under the rules that change the table."""

import json
from pathlib import Path

from cardproof.canfield import deal
from cardproof.errors import InvalidInputError
from cardproof.playing.canfield import advice
from cardproof.playing.canfield.save_format import decode, encode
from cardproof.words import card_name

SAVE = (Path(__file__).parents[1] / "data" / "canfield-save-v2-family.json").read_bytes()


def test_three_piles_have_three_letters(canfield):
    player = canfield(1, "chameleon")
    assert player.lines[2].split() == list("ABCDEFG")
    assert "There is no pile H" in player.press("h").text
    assert "the tableau has three piles" in player.press("i", "h").text
    assert "which whole pile, E to G?" in player.press("t").text
    assert "(E-G) goes down in any suit" in player.press("escape", "v").text
    assert player.game.moves == ()


def test_an_open_reserve_is_shown_and_a_closed_one_is_not(canfield):
    buried = [*map(card_name, deal(seed=1).reserve[-2::-1])]
    player = canfield(1, "superior")
    assert player.lines[1].split() == ["Next", "in", "reserve", *buried]
    player.close()
    assert not canfield(1, "antic").lines[1].strip()


def test_passes_are_counted_through_a_save_and_run_out(canfield):
    player = canfield(1, "storehouse")
    assert "pass 1 of 3" in player.text and "Game -$30" in player.text
    assert "turns the waste over, for pass 2 of 3" in player.press(*["space"] * 31).text
    player.press("space").close()
    player = canfield()
    assert "pass 2 of 3" in player.text and "resumed, after 32 moves" in player.text
    assert "pass 1 of 3" in player.press("u").text
    assert "allow 3 passes through the stock" in player.press(*["space"] * 65).text


def test_new_rules_are_saved_in_a_format_that_the_first_release_leaves_alone(canfield, data_folder):
    canfield(1, "rainbow").close()
    assert json.loads((data_folder / "canfield.json").read_bytes())["version"] == 2


def test_a_stored_save_of_the_family_opens_whole():
    record = decode(SAVE)
    assert [(game.rules.name, game.state.redeals) for game in record.unfinished] == [
        ("chameleon", 0),
        ("superior", 0),
        ("storehouse", 2),
    ]
    assert encode(record) == SAVE


def test_a_search_that_is_refused_is_reported_and_the_game_goes_on(canfield, monkeypatch):
    def refuse(*arguments, **limits):
        raise InvalidInputError("these rules are not supported")

    monkeypatch.setattr(advice, "advise", refuse)
    monkeypatch.setattr(advice, "solve", refuse)
    player = canfield(1, "rainbow")
    for key in "?pw":
        assert "No answer: these rules are not supported." in player.press(key).text
    assert not player.press("space").game.assisted
    assert "None can be looked for: these rules are" in player.press("escape", "k").text
    assert "Start a new game" in player.press("enter").text


def test_all_seeing_hints_win_within_the_passes(canfield):
    player = canfield(1, "storehouse").press("p")
    while player.hint is not None:
        player.press("enter")
    assert player.game.state.is_won
