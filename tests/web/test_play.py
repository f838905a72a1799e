"""Playing Canfield, as a person would."""

import json
import shlex
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cardproof import canfield
from cardproof.player.grade import grade_of
from cardproof.webapp.links import link_to, own_deal
from support.positions import NEEDS_TAKE_BACK
from support.web import (
    PHONE,
    button,
    link_to_a_long_pile,
    press,
    saved_moves,
    settle,
    stored,
    visit,
)

pytestmark = pytest.mark.slow


def drag(page, source, target):
    button(page, source).drag_to(page.get_by_label(target))
    settle(page)


def deal(page, cards, game="Canfield", number=None):
    press(page, "New")
    page.get_by_label("Game", exact=True).select_option(label=game)
    page.get_by_label("Cards", exact=True).select_option(label=cards)
    if number is not None:
        page.get_by_label("The deal's number").fill(number)
    press(page, "Deal")


def test_cards_move_by_tap_and_by_drag_and_an_illegal_move_is_explained(open_app):
    page = open_app("play?seed=2", **PHONE)  # the piles are 9C, TH, 8H and 8C
    button(page, "Reserve").tap()
    drag(page, "Pile 3", "Pile 1")
    drag(page, "Pile 4", "Pile 2")
    expect(page.get_by_role("alert")).to_have_text("Cannot move 8♣: 10♥ needs a black nine.")
    assert saved_moves(page) == ["3D>F", "8H>T1"]
    press(page, "Undo", "Undo", "Redo")
    assert saved_moves(page) == ["3D>F"]
    expect(page.locator(".money")).to_have_text("-$402 up, assisted")


def test_the_keyboard_alone_plays_and_the_moves_are_said(open_app):
    page = open_app("play?seed=2")
    button(page, "Stock").focus()
    for key in "Tab", "Tab", "Enter", "3":
        page.keyboard.press(key)
        settle(page)
    expect(page.get_by_role("status")).to_have_text("8♥ onto 9♣.")
    expect(button(page, "Pile 1")).to_have_accessible_name("Pile 1: 2 cards, 9♣, 8♥ on top")
    page.keyboard.press("1")
    assert page.locator("dialog .menu button").all_inner_texts() == [
        "9♣ onto 10♥",
        "8♥ into empty pile 3",
    ]
    page.keyboard.press("Enter")
    settle(page)
    assert saved_moves(page) == ["3D>F", "8H>T1", "9C>T2"]
    expect(button(page, "Reserve")).to_be_focused()


def test_hints_win_a_game_which_finishes_by_itself_and_is_kept(open_app):
    page = open_app("play?seed=2", reduced_motion="no-preference")
    while json.loads(stored(page, "canfield"))["unfinished"]:
        page.keyboard.press("h")
        settle(page)
    expect(page.get_by_role("dialog", name="You won!")).to_contain_text("+$450")
    finished = json.loads(stored(page, "canfield"))["finished"]
    assert finished == {"games": 1, "wins": 1, "assisted": 1, "net": 450}
    visit(page, "review")
    page.reload()
    page.get_by_role("link", name="Won, +$450").click()
    expect(page.get_by_text("You won. On the cards that you had seen")).to_contain_text("no clear")


def test_a_new_game_has_the_rules_and_the_deal_that_were_asked_for(open_app):
    page = open_app("play")
    deal(page, "A deal by number, or my own", "Storehouse", "12x")
    expect(page.get_by_role("alert")).to_have_text("A deal's number is a whole number, not '12x'.")
    page.get_by_label("The deal's number").fill("12")
    press(page, "Deal", "Stock")
    expect(page.get_by_role("heading", level=1)).to_have_text("StorehouseDeal 12")
    expect(page.get_by_label("Totals and rules")).to_contain_text("goes down in suit")
    deal(page, "An easy deal", "Rainfall")
    saved = json.loads(stored(page, "canfield"))
    (game,) = saved["unfinished"]
    assert grade_of(canfield.deal(seed=game["seed"], rules="rainfall"), 60, 512) == "easy"
    assert game["assisted"] and saved["finished"]["games"] == 1  # the untouched one is not counted
    press(page, "New")
    page.get_by_text("Change a rule").click()
    page.get_by_label("Tableau piles").select_option("3")
    expect(page.get_by_label("Game", exact=True)).to_have_value("rules=rainfall&piles=3")


def test_the_sign_turns_with_the_losing_move_and_a_dead_end_is_told(open_app):
    page = open_app("play?rules=solvitaire&seed=7&moves=5DFddd7D3d")
    press(page, "More")
    page.get_by_label("Show whether the game can still be won").check()
    page.keyboard.press("Escape")
    expect(page.locator(".sign:not(.stale)")).to_have_text("Can be won")
    press(page, "Waste")
    expect(page.locator(".sign:not(.stale)")).to_have_text("Cannot be won")
    visit(page, "play?rules=storehouse&seed=2")
    while not button(page, "End and review").count():
        page.keyboard.press("h")
        settle(page)
    press(page, "End and review")
    expect(page.get_by_text("The game was lost from the start")).to_be_visible()


def test_a_shared_link_and_the_exported_moves_give_the_same_game(open_app, tmp_path):
    page = open_app("play?pysol=ms7&passes=3")
    press(page, "Stock", "Stock", "More", "Share or export")
    with page.expect_download() as download:
        press(page, "canfield-pysol-ms7-moves.txt")
    download.value.save_as(tmp_path / download.value.suggested_filename)
    name, *words = shlex.split(page.get_by_role("textbox", name="The command").input_value())
    command = [
        Path(sys.executable).with_name(name),
        *words,
        "--json",
        "--no-fair",
        "--state-limit=9",
    ]
    report = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True).stdout)
    assert (report["after"]["moves_played"], report["rule_fields"]["passes"]) == (2, 3)
    link = page.get_by_role("textbox", name="The whole game").input_value()
    assert link.endswith("#/review?v=1&rules=pysol&passes=3&pysol=ms7&moves=dd")


def test_a_pile_of_28_cards_is_all_in_view_and_readable_on_a_phone(open_app):
    page = open_app(f"play?{link_to_a_long_pile()}", **PHONE)
    pile, felt = button(page, "Pile 1").bounding_box(), page.locator(".felt").bounding_box()
    boxes = (card.bounding_box() for card in page.locator(".card").all())
    tops = sorted(box["y"] for box in boxes if abs(box["x"] - pile["x"]) < 1)[-28:]
    assert min(b - a for a, b in pairwise(tops)) >= 13
    assert pile["y"] == pytest.approx(tops[0], abs=1) and tops[-1] + 25 < felt["y"] + felt["height"]


def test_a_card_is_dragged_back_from_its_foundation_and_a_tap_asks_first(open_app):
    page = open_app(f"play?{link_to(own_deal(NEEDS_TAKE_BACK))}")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Aisleriot's Canfield")
    press(page, "Foundation of diamonds")
    expect(page.get_by_role("dialog", name="Which move?")).to_contain_text("10♦ onto J♠")
    press(page, "Close")
    drag(page, "Foundation of diamonds", "Pile 3")
    assert saved_moves(page) == ["TD>T3"]
