"""`canfield-solve --html`, in headless Chromium."""

import json
import re
import subprocess
import sys
from functools import partial, reduce
from itertools import product
from pathlib import Path
from random import Random

import pytest

from cardproof import canfield
from cardproof.canfield.drawing.svg import arrow, spots
from cardproof.words import with_symbols

_LOST_AT_MOVE_7 = "5D>F, deal x3, 7D>T3, deal, 7C>T2, deal, 5H>F"
_PLACES = """() => Object.fromEntries([...document.querySelectorAll('.card')].map(
    (card) => [card.dataset.card, card.style.transform]))"""


def solve(*arguments, **options):
    command = [Path(sys.executable).with_name("canfield-solve"), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


@pytest.fixture
def opened(browser, tmp_path):
    """Solves with these arguments, and opens the page. It may neither fail nor fetch anything."""
    troubles, context = [], browser.new_context(reduced_motion="reduce")

    def open_page(*arguments, width=900, height=700, **options):
        done = solve(*arguments, "--json", "--html", path := tmp_path / "page.html", **options)
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": height})
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("request", lambda got: got.url == path.as_uri() or troubles.append(got.url))
        page.clock.install()
        page.goto(path.as_uri())
        return page, json.loads(done.stdout)

    yield open_page
    context.close()
    assert not troubles


def test_the_keys_step_through_the_solvers_line_to_the_win(opened):
    page, report = opened("--seed", 2)
    start = canfield.deal(seed=2)
    states = [
        reduce(canfield.State.apply, report["moves"][:n], start)
        for n in range(len(report["moves"]) + 1)
    ]
    boards = ["; ".join(" ".join(row.split()) for row in str(each).splitlines()) for each in states]
    reached = 0
    for _ in range(page.locator("#steps li").count()):
        page.keyboard.press("ArrowRight")
        reached = boards.index(page.locator("#player svg").get_attribute("aria-label"), reached + 1)
        assert page.locator(".card.moved").count() >= 1
        assert page.inner_text("#money").startswith(f"{states[reached].foundation_cards} card")
        places = page.evaluate(_PLACES)
        for pile in states[reached].tableau:
            assert len({places[str(card)].split(",")[0] for card in pile}) <= 1
            assert len({places[str(card)] for card in pile}) == len(pile)
    assert states[reached].is_won and page.inner_text("#money") == "52 cards up, net +$450"
    page.keyboard.press("Home")
    assert page.inner_text("#count").startswith("Step 0 of")


def test_the_buttons_the_slider_and_the_list_agree(opened):
    page, _ = opened("--seed", 2)
    for name, step in ("next", 1), ("next", 2), ("back", 1), ("first", 0):
        page.click(f"#{name}")
        assert page.input_value("#slider") == str(step)
    page.fill("#slider", "9")
    by_the_slider = page.evaluate(_PLACES)
    page.click("#last")
    assert page.evaluate(_PLACES) != by_the_slider
    page.click("#steps li:nth-child(9) button")
    assert page.evaluate(_PLACES) == by_the_slider
    assert page.locator("#steps [aria-current]").inner_text().startswith(page.inner_text("#move"))


def test_it_plays_and_pauses_by_keyboard_alone(opened):
    page, _ = opened("--seed", 2)
    for _ in range(3):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.clock.run_for(4000)
    assert page.inner_text("#play") == "Pause" and int(page.input_value("#slider")) >= 4
    page.keyboard.press("p")
    paused_at = page.input_value("#slider")
    page.clock.run_for(4000)
    assert (page.inner_text("#play"), page.input_value("#slider")) == ("Play", paused_at)


def test_a_review_shows_both_moves_within_a_phones_width(opened):
    arguments = "--seed", 7, "--rules", "solvitaire", "--after", "-"
    page, _ = opened(*arguments, width=320, input=_LOST_AT_MOVE_7)
    lost, kept = page.locator("#fork figcaption").all_inner_texts()[2:4]
    assert "Move 7 lost the game, by bad luck: 7♣>T2" in lost and "With hindsight" in kept
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    page.keyboard.press("End")
    assert "52 cards up" in page.inner_text("#money")
    page.get_by_role("button", name="Your game").click()
    page.keyboard.press("End")
    assert "3 cards up" in page.inner_text("#money")


@pytest.mark.parametrize(
    ("arguments", "verdict"),
    [
        (("--seed", 5, "--rules", "solvitaire", "--best"), "unwinnable"),
        (("--seed", 21, "--time-limit", 1e-9), "unknown"),
    ],
)
def test_a_game_that_is_not_won_gets_its_best_line(opened, arguments, verdict):
    page, report = opened(*arguments)
    page.keyboard.press("End")
    assert page.inner_text("#verdict") == verdict
    assert page.inner_text("#money").startswith(f"{report['foundation_cards']} card")


def test_a_files_name_stays_text(opened, tmp_path):
    name = '<img src=x onerror=alert(1)>$style&amp;".txt'
    (tmp_path / name).write_text(canfield.dumps(canfield.deal(seed=2)))
    page, _ = opened("--file", name, cwd=tmp_path)
    assert name in page.inner_text("h1") and name in page.title()
    assert not page.locator("img").count()


def test_the_page_follows_the_rules_of_every_output(tmp_path):
    (deal := tmp_path / "deal.txt").write_text(text := canfield.dumps(canfield.deal(seed=2)))
    for arguments, why in (
        (("--html", deal), "would overwrite"),
        (("--html", tmp_path / "no" / "page.html"), "cannot write"),
        (("--html", "-", "--certificate", "-"), "different paths"),
        (("--html", tmp_path / "out", "--certificate", tmp_path / "out"), "different paths"),
    ):
        done = solve("--file", deal, *arguments)
        assert (done.returncode, done.stdout) == (2, "") and why in done.stderr
    assert deal.read_text() == text
    piped = solve("--file", deal, "--html", "-")
    assert piped.stdout.startswith("<!doctype html>") and "Verdict: winnable" in piped.stderr


def review(opened, **size):
    arguments = "--seed", 7, "--rules", "solvitaire", "--after", "-"
    return opened(*arguments, input=_LOST_AT_MOVE_7, **size)[0]


def test_a_review_gives_the_players_own_money_and_marks_the_move_by_its_number(opened):
    page = review(opened)
    assert "Your moves: 3 cards up, net -$35." in page.inner_text("header")
    page.get_by_role("button", name="Your game").click()
    _, marked, _ = page.locator("#steps li:has(mark)").all()
    assert marked.get_attribute("value") == "7" and "7♣>T2" in marked.inner_text()
    marked.click()
    assert page.inner_text("#count") == "Move 7 of 9" and "Move 7 lost" in page.inner_text("#blame")


@pytest.mark.parametrize(("width", "height"), [(1280, 800), (390, 664)])
def test_the_board_is_in_view_when_it_changes(opened, width, height):
    page = review(opened, width=width, height=height)
    for act in partial(page.keyboard.press, "ArrowRight"), page.locator("#steps button").last.click:
        act()
        box = page.locator("#player svg").bounding_box()
        assert box["y"] >= 0 and box["y"] + box["height"] <= height + 1


def test_the_closing_step_keeps_its_order_and_a_relative_its_name(opened):
    page, report = opened("--seed", 12, "--rules", "storehouse")
    assert page.inner_text("h1").startswith("Storehouse, seed 12")
    page, report = opened("--seed", 2)
    closing = page.locator("#steps li").last.inner_text()
    assert "the rest" in closing and closing.endswith(with_symbols(", ".join(report["moves"][-2:])))


def test_the_slider_and_the_board_agree_after_the_browsers_back(opened):
    page, _ = opened("--seed", 2)
    page.fill("#slider", "9")
    page.goto("about:blank")
    page.go_back()
    assert page.inner_text("#count").startswith(f"Step {page.input_value('#slider')} of")


@pytest.mark.parametrize("rules", ["antic", "chameleon", "storehouse"])
def test_no_arrow_crosses_the_rank_of_the_moved_card_or_its_target(rules):
    state, dice = canfield.deal(seed=3, rules=rules), Random(0)
    for _ in range(150):
        if not (legal := (before := state).legal_moves()):
            break
        state = state.apply(dice.choice(legal))
        for move, after in ((it, before.apply(it)) for it in legal):
            card = move.card or next(iter(after.waste[-1:]), None)
            under = before.tableau[move.pile][-1:] if move.pile is not None else ()
            corners = [it[1:3] for it in spots(after._layout) if it.card in (card, *under)]
            path = re.search(r' d="(.*?)"', arrow(before._layout, move, after._layout))[1]
            for line in path.split("M")[1:]:
                x1, y1, x2, y2 = map(float, re.split("[ L]", line))
                for (left, top), n in product(corners, range(101)):
                    x, y = x1 + (x2 - x1) * n / 100 - left, y1 + (y2 - y1) * n / 100 - top
                    assert not (1.5 < x < 46 and 0 < y < 21), (move, before)
