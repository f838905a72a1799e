"""The built site on a server of the test's own, and a person's ways with it."""

import json
import re
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from cardproof.canfield import State
from cardproof.cards import PACK, card_of
from cardproof.webapp.links import link_to, own_deal

ROOT = Path(__file__).parents[2]
SITE = ROOT / "build" / "site"
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 760}}
PATIENCE_MS = 90_000
NEARLY_WON = "tableau=KC.KH.KS.KD&foundations=" + "".join(
    rank + suit for suit in "CHSD" for rank in "A23456789TJQ"
)
UNLUCKY_GAME = "rules=solvitaire&seed=7&moves=5DFddd7D3d7C2d5HF"

# It starts a worker as the page does, and leaves `ask` for the test to call.
_START_A_WORKER = """async (address) => {
  const worker = new Worker(address, { type: "module" });
  const next = () => new Promise((resolve) => {
    worker.onmessage = ({ data }) => data.kind === "progress" || resolve(data);
  });
  await next();
  let file;
  window.ask = async (line, sendsLastFile) => {
    worker.postMessage({ line, file: sendsLastFile ? file : undefined });
    const answer = await next();
    file = answer.file;
    return [answer.line ?? answer.reason, file && [...new Uint8Array(await file.arrayBuffer())]];
  };
}"""

expect.set_options(timeout=PATIENCE_MS)


class _Handler(SimpleHTTPRequestHandler):
    """It serves under a folder, as GitHub Pages does."""

    def translate_path(self, path):
        is_inside = path.startswith("/cardproof/")
        return super().translate_path(path.removeprefix("/cardproof") if is_inside else "/none")

    def do_GET(self):
        if self.server.failing and re.search(self.server.failing, self.path):
            self.close_connection = True
        else:
            super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def served(folder=SITE):
    """Requests whose paths match the server's `failing` get no answer."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        server.failing, server.url = None, f"http://127.0.0.1:{server.server_port}/cardproof/"
        server.handle_error = lambda *_: None  # a page that is closed drops its downloads
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()


def worker_in(evaluate, server):
    """A function from a request to the answer of the site's worker, and the file sent with it.

    `evaluate` calls a function of JavaScript with one argument, in a page of that server.
    """
    (script,) = SITE.glob("assets/worker-*.js")
    evaluate(_START_A_WORKER, f"{server.url}assets/{script.name}")

    def ask(request, *, with_last_file=False):
        line, file = evaluate("(all) => window.ask(...all)", [json.dumps(request), with_last_file])
        return json.loads(line), file and bytes(file)

    return ask


def visit(page, route):
    """As by a link within the app, so the engine need not start again."""
    page.goto(urlsplit(page.url)._replace(fragment=f"/{route}").geturl())


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{re.escape(name)}"))


def settle(page):
    """Wait for the engine's answer to what has just been done."""
    page.evaluate("new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))")
    expect(page.locator(".working")).to_have_count(0)


def press(page, *names):
    for name in names:
        button(page, name).first.click()
        settle(page)


def outlast_a_double_tap(page):
    page.wait_for_timeout(350)


def pick(page, *cards):
    for card in cards:
        grid = page.locator("dialog .picker" if page.locator("dialog").count() else ".picker")
        button(grid, f"{card.rank.name} of {card.suit.name}".lower()).click()
        settle(page)


def stored(page, shelf):
    return page.evaluate("(key) => localStorage.getItem(key)", f"cardproof.{shelf}")


def saved_moves(page):
    return json.loads(stored(page, "canfield"))["unfinished"][-1]["moves"].split()


def link_to_a_long_pile():
    """The first pile has 28 cards, from a king round to a queen."""
    run = [card_of((12 - depth) % 13 + 1, depth % 2 + 2 * (depth >= 26)) for depth in range(28)]
    base, first, second, *rest = (card for card in PACK if card not in run)
    foundations = [[base] if suit == base.suit else [] for suit in range(4)]
    state = State(foundations=foundations, tableau=[run, [second], [first], []], stock=rest)
    return link_to(own_deal(state))
