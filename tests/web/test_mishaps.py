"""Whatever goes wrong gets a clear message, and loses no game."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from support.web import (
    NEARLY_WON,
    ROOT,
    SITE,
    button,
    press,
    saved_moves,
    served,
    settle,
    stored,
    visit,
)

pytestmark = pytest.mark.slow

DATA = ROOT / "tests" / "data"
_HARD_DEAL = "rules=rainbow&seed=9"
_FILL_THE_STORAGE = """() => {
  for (let size = 2 ** 22, count = 0; size >= 1; ) {
    try { localStorage.setItem(`filler ${count++}`, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""
_KEPT_FILES = """async () => {
  const filesIn = async (name) => (await caches.open(name)).keys();
  const kept = await Promise.all((await caches.keys()).map(filesIn));
  return kept.flat().length;
}"""


def notices(page):
    return page.get_by_label("Notices")


@pytest.mark.parametrize("file", ["wasm", "python_stdlib", "engine.zip", "asm.mjs", "/worker-"])
def test_the_first_screen_needs_no_engine_and_a_failed_download_is_tried_again(
    open_app, server, file
):
    server.failing = file
    page = open_app()
    page.get_by_role("link", name="Play now", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("The engine could not be downloaded")
    if file == "wasm":
        server.failing = "weights"
        press(page, "Try again", "Stock", "Hint")
        expect(page.get_by_role("alert")).to_contain_text("adviser for these rules could not be")
        server.failing = None
        press(page, "Try again")
        expect(button(page, "Play hint")).to_be_visible()


def test_a_dead_worker_is_replaced_and_a_long_search_is_cancelled(open_app):
    page = open_app("play?seed=2")
    press(page, "Stock")
    with page.workers[0].expect_event("close"):
        page.workers[0].evaluate("setTimeout(close)")
    press(page, "Stock")
    if button(page, "Try again").count():  # the page may hear of the death only after the click
        press(page, "Try again")
    assert saved_moves(page) == ["deal", "deal"]
    visit(page, f"solve?{_HARD_DEAL}")
    expect(page.get_by_text("positions searched…")).to_be_visible()
    with page.workers[-1].expect_event("close"):
        press(page, "Cancel")
    expect(page.get_by_role("alert")).to_contain_text("Cancelled")
    visit(page, "solve?seed=2")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Can be won")


def test_two_tabs_play_one_game_and_full_storage_is_told(open_app):
    first = open_app("play?seed=2")
    second = open_app("play", like=first)
    press(first, "Reserve")
    expect(second.get_by_role("status")).to_have_text("This game was changed in another tab.")
    press(second, "Stock")
    expect(button(first, "Stock")).to_have_accessible_name("Stock: 31 cards")
    second.close()
    first.evaluate(_FILL_THE_STORAGE)
    press(first, *["Stock"] * 5)
    expect(notices(first)).to_contain_text("storage is full")
    first.evaluate("localStorage.removeItem('filler 0')")
    press(first, "Stock")
    expect(notices(first)).to_be_empty()
    assert saved_moves(first) == ["3D>F", *["deal"] * 7]


def test_a_second_tab_does_not_take_a_win_off_the_screen(open_app):
    first = open_app(f"play?{NEARLY_WON}")
    second = open_app("play", like=first)
    press(first, "Pile 1")
    expect(second.get_by_role("alert")).to_contain_text("This game has ended")
    expect(first.get_by_role("dialog", name="You won!")).to_be_visible()
    assert json.loads(stored(first, "canfield"))["unfinished"] == []


def test_a_bad_link_or_file_is_named_and_its_text_stays_text(open_app):
    page = open_app("play?seed=2")
    press(page, "Stock")
    before = stored(page, "canfield")
    for route, words in [
        ("nowhere", "no screen"),
        ("review?seed=<img src=x>", "not '<img src=x>'"),
        ("solve?v=2&deck=5", "A newer cardproof made this link"),
        ("advise?table", "no such saved game"),
        ("advise?tell=fresh+deal&told=.7H.7H", "given twice"),
        ("play?seed=2&moves=d7H", "cut short"),
    ]:
        visit(page, route)
        expect(page.get_by_role("alert")).to_contain_text(words)
    page.get_by_role("link", name="Go to your own game").click()
    press(page, "New")
    page.get_by_label("Cards", exact=True).select_option("chosen")
    page.get_by_label("Paste or file").check()
    for content, words in (b"7H " * 2**20, "larger than the limit"), (b"\x89PNG\0\1", "not plain"):
        file = {"name": "deal.txt", "mimeType": "text/plain", "buffer": content}
        page.get_by_label("The cards, from a file").set_input_files(file)
        press(page, "Deal")
        expect(page.get_by_role("alert")).to_contain_text(words)
    assert stored(page, "canfield") == before and not page.locator("img[src=x]").count()


def test_what_a_release_stored_opens_whole(open_app):
    saves = json.loads((DATA / "web-saves-v1.json").read_text())
    page = open_app("play", saves=saves)
    expect(button(page, "Stock")).to_have_accessible_name("Stock: 28 cards")
    expect(page.get_by_label("Totals and rules")).to_contain_text("Played1Won0Assisted0Total-$85")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    for route, words in ("review", "Deal 7"), ("advise", "Stopped after"), ("burt", "$500"):
        visit(page, route)
        expect(page.locator("main")).to_contain_text(words)
    expect(notices(page)).to_be_empty()


def test_a_damaged_save_is_set_aside_and_a_newer_one_is_left_alone(open_app):
    newer = {"app": "cardproof-web-save", "burt": "cardproof-burt-save"}
    newer = {key: json.dumps({"format": name, "version": 99}) for key, name in newer.items()}
    page = open_app("play", saves={"canfield": '{"format": "cardproof-canf', **newer})
    press(page, "Stock")
    visit(page, "burt")
    press(page, "Bet")
    page.get_by_label("Show the odds").check()
    expect(page.get_by_role("table")).to_be_visible()
    for words in (
        "is damaged",
        "a newer cardproof wrote it",
        "A newer cardproof saved your settings",
    ):
        expect(notices(page)).to_contain_text(words)
    kept = page.evaluate("Object.values(localStorage)")
    assert {'{"format": "cardproof-canf', *newer.values()} < set(kept)
    assert saved_moves(page) == ["deal"]


def test_it_works_offline_and_updates_when_asked(open_app, tmp_path):
    site = shutil.copytree(SITE, tmp_path / "site")
    to_keep = sum(path.is_file() for path in site.rglob("*")) - 1  # all but the service worker
    with served(site) as server:
        page = open_app("play?rules=rainbow&seed=2", at=server, service_workers="allow")
        press(page, "Stock")
        while page.evaluate(_KEPT_FILES) < to_keep:
            page.wait_for_timeout(250)
        server.failing = "."
        page.reload()
        settle(page)
        press(page, "Hint", "Play hint")
        moves = saved_moves(page)
        assert len(moves) > 1

        server.failing = None
        for name, old, new in (
            ("service-worker.js", '"name":"', '"name":"2'),
            ("index.html", '"en"', '"en-GB"'),
        ):
            (site / name).write_text((site / name).read_text().replace(old, new))
        page.evaluate("navigator.serviceWorker.ready.then((it) => void it.update())")
        expect(button(page, "Update")).to_be_visible()
        expect(page.locator("html")).to_have_attribute("lang", "en")
        button(page, "Update").click()
        expect(page.locator("html")).to_have_attribute("lang", "en-GB")
        expect(button(page, "Stock")).to_be_visible()
        assert saved_moves(page) == moves and page.evaluate(_KEPT_FILES) == to_keep
