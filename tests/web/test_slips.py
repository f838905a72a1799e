"""A slip of the finger plays nothing that was not meant, and the keyboard keeps its place."""

import pytest
from playwright.sync_api import expect

from support.web import (
    PHONE,
    UNLUCKY_GAME,
    button,
    link_to_a_long_pile,
    press,
    saved_moves,
    settle,
    stored,
    visit,
)

pytestmark = pytest.mark.slow

_ONE_MOMENT = "performance.now = () => 1e6"  # so that a busy machine cannot part two taps


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_tap_beside_a_dialog_closes_it_and_plays_nothing(open_app):
    page = open_app("play?seed=2", **PHONE)
    stock = middle(button(page, "Stock"))
    press(page, "More")
    page.touchscreen.tap(*stock)
    expect(page.get_by_role("dialog")).to_have_count(0)
    settle(page)
    assert saved_moves(page) == []


def test_a_double_tap_plays_once_except_on_the_stock(open_app):
    page = open_app("play?seed=2", **PHONE)
    page.evaluate(_ONE_MOMENT)
    press(page, "Stock", "Stock", "Reserve", "Reserve")
    expect(page.get_by_role("status")).to_contain_text("3♦ up")
    assert saved_moves(page) == ["deal", "deal", "3D>F"]
    visit(page, "burt")
    press(page, "Bet")
    after_the_bet = stored(page, "burt")
    page.locator(".wager [type=submit]").tap()
    settle(page)
    assert stored(page, "burt") == after_the_bet


def test_a_tap_on_one_card_moves_no_other_without_asking(open_app):
    page = open_app("play?seed=2&moves=8H1d&tableau-to-space=no", **PHONE)
    press(page, "Pile 1")  # its middle shows 8♥, and only 9♣ beneath can move
    assert page.locator("dialog .menu button").all_inner_texts() == ["9♣ onto 10♥"]


def test_the_focus_follows_the_moves_and_outlives_its_button(open_app):
    page = open_app(f"review?{UNLUCKY_GAME}")
    page.locator(".step-list [aria-current]").press("ArrowRight")
    expect(page.locator(".step-list button").nth(1)).to_be_focused()
    visit(page, "solve?rules=solvitaire&seed=5")
    button(page, "Look for the best payout").press("Enter")
    expect(page.get_by_text("The best play puts up")).to_be_visible()
    expect(page.locator(".beside :focus")).to_have_count(1)


def test_a_finger_scrolls_a_pile_that_is_longer_than_a_small_screen(open_app):
    small = PHONE | {"viewport": {"width": 320, "height": 568}}
    page = open_app(f"play?{link_to_a_long_pile()}", **small)
    x, _ = middle(button(page, "Pile 1"))
    screen = page.context.new_cdp_session(page)
    for y in range(380, 200, -20):
        kind = "touchStart" if y == 380 else "touchMove"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    expect(page.locator(".felt")).not_to_have_js_property("scrollTop", 0)
