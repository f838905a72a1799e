"""axe-core on every screen and dialog."""

import pytest
from playwright.sync_api import expect

from cardproof import Card
from support.web import DESKTOP, NEARLY_WON, PHONE, ROOT, UNLUCKY_GAME, pick, press, settle, visit

pytestmark = pytest.mark.slow

_AXE = ROOT / "web" / "node_modules" / "axe-core" / "axe.min.js"
_FINDINGS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  const { scrollWidth, clientWidth } = document.querySelector("main");
  const found = violations.map(({ id, impact, nodes }) => `${impact} ${id}: ${nodes[0].html}`);
  return scrollWidth > clientWidth ? [...found, "wider than the screen"] : found;
}"""


def tour(page):
    """Stops at each screen, and gives its name."""

    def open_all_details():
        for summary in page.locator("main details:not([open]) > summary:visible").all()[::-1]:
            summary.click()

    yield "home"
    press(page, "Settings")
    yield "settings"
    press(page, "Close")
    visit(page, "play?seed=2")
    press(page, "More")
    page.get_by_label("Show whether").check()
    yield "the game's menu"
    press(page, "How to play")
    yield "the rules"
    press(page, "Close", "More", "Share")
    yield "sharing"
    press(page, "Close", "Pile 3", "Hint")
    expect(page.get_by_text("Can be won")).to_be_visible()
    yield "play"
    page.keyboard.press("1")
    yield "the choice of a move"
    press(page, "Close", "New")
    page.get_by_label("Cards", exact=True).select_option("chosen")
    open_all_details()
    yield "a new game"
    page.get_by_label("The deal's number").fill("x")
    press(page, "Deal")
    yield "a refusal"
    visit(page, f"play?{NEARLY_WON}")
    press(page, "Pile 1")
    yield "a win"
    for route in "review", "solve", "advise", "burt":
        visit(page, route)
        settle(page)
        open_all_details()
        yield route
    page.get_by_label("Show the odds").check()
    page.get_by_label("Practise").check()
    press(page, "Bet")
    yield "the odds and the count"
    visit(page, f"review?{UNLUCKY_GAME}")
    press(page, "Move 5")
    yield "a mistake"
    visit(page, "solve?rules=solvitaire&seed=5")
    expect(page.get_by_text("The certificate holds")).to_be_visible()
    yield "a loss"
    visit(page, "advise?tell=game+under+way&told=.JD.JD.9H.8H.7H.6H")
    settle(page)
    yield "a question of a number"
    visit(page, "advise?tell=fresh+deal&told=.JD.9H.JH.KH.AH")
    settle(page)
    yield "a question of a card"
    pick(page, Card("2C"))
    press(page, "Fix a slip")
    yield "a slip"
    press(page, "Close")
    yield "advice"
    press(page, "End")
    yield "the end of advice"


@pytest.mark.parametrize(
    "options",
    [PHONE | {"color_scheme": "dark"}, DESKTOP | {"color_scheme": "light"}],
    ids=["a dark phone", "a light desktop"],
)
def test_no_screen_has_a_finding(open_app, options):
    page = open_app(**options)
    page.evaluate(_AXE.read_text(encoding="utf-8"))
    findings = {name: found for name in tour(page) if (found := page.evaluate(_FINDINGS))}
    assert findings == {}
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert "button-name" in str(page.evaluate(_FINDINGS))
