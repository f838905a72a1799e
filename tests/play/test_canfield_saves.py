import errno
import json
import os
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardproof import CardproofError
from cardproof.canfield import Rules, deal
from cardproof.errors import NeedsUpgradeError
from cardproof.playing.canfield.origin import Deal
from cardproof.playing.canfield.save_format import decode, encode
from support.rule_sets import UNKNOWN_DRAW

VERSION_1 = (Path(__file__).parents[1] / "data" / "canfield-save-v1.json").read_bytes()
VERSION_2 = (Path(__file__).parents[1] / "data" / "canfield-save-v2.json").read_bytes()


@pytest.fixture
def save(data_folder):
    data_folder.mkdir()
    return data_folder / "canfield.json"


def test_a_version_1_save_opens(canfield, save):
    save.write_bytes(VERSION_1)
    player = canfield()
    assert player.game.state == deal(seed=1).apply("JH>F").apply("2C>T2").apply("deal")
    assert "Game -$40 Total +$320" in player.text
    assert "Assisted" in player.text
    assert "Played 3 games: 1 won, 1 assisted" in player.press("escape").text
    assert "Seed 7 · Base" in player.press("r").text


def test_a_version_2_save_opens_and_goes_back_to_version_1_when_it_can(canfield, save):
    save.write_bytes(VERSION_2)
    player = canfield()
    assert player.game.state == deal(seed=2, rules=Rules(groups="any")).apply("3D>F")
    assert "File my deal.txt" in player.text
    assert "Game -$40 Total +$235" in player.text
    assert player.press("escape", "r").game.state == deal(pysol="ms7").apply("deal")
    assert json.loads(save.read_bytes())["version"] == 2
    assert "Total +$235" in player.press("escape", "r").text
    assert json.loads(save.read_bytes())["version"] == 1


@pytest.mark.parametrize("content", [VERSION_1, VERSION_2], ids=["1", "2"])
def test_a_save_is_written_as_it_was_read(content):
    assert encode(decode(content)) == content


def test_a_pysol_number_or_the_same_cards_resume_their_own_game(canfield):
    rules = Rules(draw=1, autofill=True)
    canfield(deal=Deal.of_pysol("7", rules)).press("space").close()
    canfield(deal=Deal("file", "a.txt", deal(seed=7))).press("space", "space").close()
    for options, said in [
        ({"deal": Deal.of_pysol("#7", rules)}, "resumed, after 1 move"),
        ({"deal": Deal("file", "renamed.txt", deal(seed=7))}, "resumed, after 2 moves"),
        ({"deal": Deal("file", "a.txt", deal(seed=8))}, "(file a.txt) is kept"),
        ({"seed": 7, "rules": "antic"}, "is kept"),
    ]:
        player = canfield(**options)
        assert said in player.text
        player.close()


def test_a_long_file_name_leaves_the_title_whole(canfield):
    start = deal(seed=1, rules="solvitaire-strict")
    title = canfield(deal=Deal("file", "牌\x1b" + "x" * 200, start)).lines[0]
    assert "File ??xx" in title
    assert "… · Base J · Rules solvitaire-strict  Assisted" in title.replace("   ", "  ")


def test_the_total_the_game_and_its_undo_survive_quitting(canfield):
    first = canfield(rules="pysol").press("escape", "s", "space", "space", "q")
    first.close()
    second = canfield()
    assert second.game == first.game
    assert "Total -$90" in second.text
    assert len(second.press("u").game.moves) == 1


@pytest.mark.parametrize("options", [{"seed": 2, "rules": "antic"}, {"rules": "pysol"}])
def test_asking_for_another_game_keeps_the_unfinished_one(canfield, options):
    first = canfield(1, "antic").press("f", "b")
    first.close()
    second = canfield(**options)
    assert "Your unfinished game (seed 1) is kept" in second.text
    assert "Total -$85" in second.text
    second.close()
    third = canfield()
    assert third.game == second.game
    assert third.press("escape", "r").game == first.game


def test_the_seed_of_an_unfinished_game_resumes_it(canfield):
    canfield(1, "antic").press("f", "b").close()
    canfield(2, "antic").close()
    assert "resumed, after 1 move" in canfield(1).text


def test_a_second_copy_plays_but_does_not_touch_the_save(canfield, save):
    first = canfield(1, "antic").press("f", "b")
    before = save.read_bytes()
    second = canfield(2, "antic")
    assert "another copy of the game" in second.text
    assert "NOT SAVED" in second.press("enter", "space").text
    assert save.read_bytes() == before
    assert "NOT SAVED" not in first.press("space").text


@pytest.mark.parametrize(
    "content",
    [
        b"",
        VERSION_1[:200],
        b"[" * 100_000,
        b"\xff\xfe\xfd",
        VERSION_1.replace(b"2C>T2", b"2C>T1"),
        VERSION_1.replace(b'"wins": 1', b'"wins": 9'),
    ],
    ids=["empty", "cut", "deep", "binary", "illegal move", "counts"],
)
def test_a_damaged_save_is_kept_aside_and_reported(canfield, save, content):
    earlier = save.with_name("canfield-damaged.json")
    earlier.write_bytes(b"earlier")
    save.write_bytes(content)
    player = canfield(1, "antic")
    assert "The saved game is damaged" in player.text
    assert "Total -$45" in player.press("enter").text
    assert save.with_name("canfield-damaged-2.json").read_bytes() == content
    assert earlier.read_bytes() == b"earlier"
    assert decode(save.read_bytes()).total == -45


def test_a_save_from_a_newer_version_is_left_alone(canfield, save):
    newer = b'{"format": "cardproof-canfield-save", "version": 3}'
    save.write_bytes(newer)
    player = canfield(1, "antic")
    assert "a newer cardproof wrote it" in player.text
    assert "NOT SAVED" in player.press("enter", "space", "escape").text
    assert save.read_bytes() == newer


@pytest.mark.parametrize(
    ("rule", "named"),
    [({"jokers": 2}, "'jokers'"), ({"draw": UNKNOWN_DRAW}, f"draw={UNKNOWN_DRAW}")],
)
@pytest.mark.parametrize("first_moves", ["", "7H>T5"], ids=["alone", "after unreadable moves"])
def test_a_save_with_an_unknown_rule_is_refused_untouched(canfield, save, rule, named, first_moves):
    document = json.loads(VERSION_1)
    document["unfinished"][0]["moves"] = first_moves
    document["unfinished"][1]["rules"] |= rule
    save.write_text(newer := json.dumps(document))
    with pytest.raises(NeedsUpgradeError, match=f"left as it is, .* {named} .*upgrade cardproof"):
        canfield(1, "antic")
    assert save.read_text() == newer
    assert {path.name for path in save.parent.iterdir()} == {"canfield.json", "canfield.lock"}


def test_a_save_that_leaves_out_a_rule_keeps_its_total():
    document = json.loads(VERSION_1)
    for game in document["unfinished"]:
        del game["rules"]["build_on_base"]
    assert decode(json.dumps(document).encode()) == decode(VERSION_1)


def test_a_folder_that_cannot_be_made_is_reported(canfield, data_folder):
    data_folder.write_text("a file is in the way")
    player = canfield(1, "antic")
    assert "nothing is saved: cannot write in" in player.text
    assert "Game -$40" in player.press("enter", "f", "b").text
    assert "Saved" not in player.app.parting_words()[0]


def test_a_full_disk_spoils_nothing_and_saving_resumes(canfield, save, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    player = canfield(1, "antic")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert "NOT SAVED" in player.press("f", "b").text
        assert decode(save.read_bytes()).unfinished[-1].moves == ()
    assert "NOT SAVED" not in player.press("space").text
    assert decode(save.read_bytes()).unfinished[-1] == player.game


def _slots(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from _slots(node[key])


@given(st.data())
def test_any_changed_field_gives_a_record_or_a_clear_error(data):
    document = json.loads(data.draw(st.sampled_from([VERSION_1, VERSION_2])))
    holder, key = data.draw(st.sampled_from(list(_slots(document))))
    scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text()
    holder[key] = data.draw(scalars | st.lists(scalars) | st.dictionaries(st.text(), scalars))
    with suppress(CardproofError):
        record = decode(json.dumps(document).encode())
        assert decode(encode(record)) == record
