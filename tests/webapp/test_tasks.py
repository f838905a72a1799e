"""The app's tasks, without a browser."""

import json

import pytest

from cardproof import Card, canfield, solve
from cardproof.canfield.rules import PRESETS
from cardproof.player import weights
from cardproof.webapp import checking
from cardproof.webapp.boards import board_of
from cardproof.webapp.links import game_in, link_to, own_deal
from cardproof.webapp.playing import PlayScreen
from support.following import reshuffled
from support.positions import sweeps
from support.web import UNLUCKY_GAME


def in_view(table):
    """All that the page shows or says."""
    piles = [
        (pile["words"], pile["cards"][len(pile["cards"]) - pile["face_up"] :])
        for pile in table["board"]["piles"]
    ]
    return piles, table["options"], table["hint"], table["news"]


def test_the_save_alone_carries_a_game_from_one_engine_to_the_next(ask):
    kept = fresh = ask("open_game", save=None, link="seed=2")
    for task, request in [("play", {"moves": ["3D>F"]}), ("step", {"way": "undo"}), ("hint", {})]:
        kept = ask(task, save=kept["save"], **request)
        fresh = ask(task, save=fresh["save"], anew=True, **request)
        assert kept | {"can_redo": None} == fresh | {"can_redo": None}


def test_a_link_keeps_the_game_in_play_and_a_link_to_its_deal_resumes_it(ask):
    table = ask("open_table", save=None, rules="rules=antic")
    table = ask("open_game", save=table["save"], link="seed=2")
    assert (table["unfinished"], table["totals"]["net"]) == ([], "-$45")
    table = ask("play", save=table["save"], moves=["3D>F"])
    table = ask("open_game", save=table["save"], link="seed=3&moves=d")
    assert [game["result"] for game in table["unfinished"]] == ["2 cards up, -$40"]
    assert table["is_assisted"]
    table = ask("play", save=table["save"], moves=["deal"])
    table = ask("open_game", save=table["save"], link="seed=2")
    assert table["link"].endswith("seed=2&moves=3DF") and not table["is_assisted"]
    assert (len(table["unfinished"]), table["totals"]["net"]) == (1, "-$85")


def test_a_linked_game_is_free_until_it_is_played_and_a_saved_one_is_never_dropped(ask):
    table = ask("open_game", save=None, link="seed=2", is_assisted=True)
    assert table["is_assisted"] and not table["would_be_scored"]
    for link in "seed=2&moves=d", "seed=3&moves=d":
        table = ask("open_game", save=table["save"], link=link)
        assert not table["unfinished"] and not table["would_be_scored"]
    table = ask("play", save=table["save"], moves=["deal"])
    table = ask("open_game", save=table["save"], link="seed=3&moves=dd")
    assert table["would_be_scored"]
    table = ask("new_game", save=table["save"], link="seed=4", is_assisted=True)
    assert table["totals"]["games"] == 1 and table["would_be_scored"]


@sweeps(3)
def test_nothing_shown_depends_on_where_the_unseen_cards_lie(rng):
    start = canfield.deal(seed=rng.randrange(1000), rules=rng.choice(list(PRESETS)))
    unseen, shown = canfield.View.of(start, ["deal"]).unseen, []
    for state in start, reshuffled(rng, start, unseen):
        screen = PlayScreen()
        table = screen.open_game(save=None, link=link_to(own_deal(state)))
        table = screen.play(save=table["save"], moves=["deal"])
        remark = screen.remark(save=table["save"])
        shown.append((in_view(table), remark, in_view(screen.hint(save=table["save"]))))
    assert shown[0] == shown[1]


def test_each_frame_of_a_review_is_the_position_that_play_would_go_on_from(ask):
    review = ask("review_game", link=UNLUCKY_GAME)
    for frame in review["frames"]:
        link = ask("branch_off", link=UNLUCKY_GAME, moves_kept=frame["moves_played"], new_moves=[])[
            "link"
        ]
        assert ask("open_game", save=None, link=link)["board"] == frame["board"]
    for note in review["notes"]:
        assert review["frames"][note["frame"]]["words"].endswith(note["played"])
        assert note["better"][-1]["moves_played"] == len(note["better_moves"])
        for frame in note["better"]:
            better = note["better_moves"][: frame["moves_played"]]
            link = ask(
                "branch_off", link=UNLUCKY_GAME, moves_kept=note["number"] - 1, new_moves=better
            )
            assert board_of(game_in(link["link"]).state) == frame["board"]


def test_the_frames_of_a_win_name_moves_that_win(ask):
    solved, state = ask("solve_game", link="seed=2", seconds=60, best=False), canfield.deal(seed=2)
    for frame in solved["frames"][1:-1]:
        card, target = frame["arrow"]["card"], frame["arrow"]["destination"]
        while "until" in frame["words"] and Card(card) not in state.waste[-1:]:
            state = state.apply("deal" if state.stock else "redeal")
        state = state.apply(f"{card}>{target if target.startswith('T') else 'F'}")
    assert state.is_won and solved["verdict"] == "winnable"


def test_a_search_cut_short_is_unknown_and_has_no_certificate(ask, tmp_path):
    solved = ask("solve_game", link="rules=rainbow&seed=9", seconds=1e-6, best=False)
    assert solved["verdict"] == "unknown" and not (tmp_path / "out").exists()


def test_a_certificate_too_large_for_a_browser_is_refused_by_its_header(ask, tmp_path, monkeypatch):
    solve(canfield.deal(seed=5, rules="solvitaire"), certificate=(path := tmp_path / "loss"))
    assert ask("check_file", file=path.read_bytes())["holds"]
    monkeypatch.setattr(checking, "MOST_POSITIONS", 3)
    assert "limit of 3 positions" in ask("check_file", file=path.read_bytes())["error"]


def test_a_readers_doubts_are_passed_on(ask):
    text = f"Rules: solvitaire\n{canfield.deal(seed=2)}"
    found = ask("read_deal", rules="rules=antic", file=text.encode("utf-8-sig"))
    assert game_in(found["link"]).state == canfield.deal(seed=2)
    assert ["names other rules" in remark for remark in found["remarks"]] == [True]


@pytest.mark.parametrize(
    ("save", "fault"),
    [("{", "damaged"), (json.dumps({"format": "cardproof-canfield-save", "version": 9}), "newer")],
)
def test_a_save_that_cannot_be_read_is_named_as_damaged_or_newer(ask, save, fault):
    assert ask("open_table", save=save, rules="")["save"] == fault


def test_a_missing_network_is_named_and_the_request_can_be_made_again(ask, monkeypatch, tmp_path):
    told = [[card] for card in ("JD", "9H", "JH", "KH", "AH", "2C")]
    request = {"effort": 3, "rules": "rules=rainbow", "sees": "all", "topic": "fresh deal"}
    weights.shipped.cache_clear()
    with monkeypatch.context() as patch:
        patch.setattr(weights, "path_of", lambda family: tmp_path / f"{family}.weights")
        refusal = ask("advise_on_told", save=None, told=told, **request)
    assert refusal["needs_network"] == "build-any.weights"
    table = ask("advise_on_told", save=None, told=told, **request)
    assert len(json.loads(table["save"])["games"]) == 1 and table["advice"]["steps"]
