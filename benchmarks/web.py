"""The built site in Chromium: its download, its start, and the time from a move to its picture."""

import gzip
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from typing import Any, ClassVar, Final

from playwright.sync_api import Page, ViewportSize, sync_playwright

from benchmarks.player import percentile

_SITE: Final = Path(__file__).parents[1] / "build" / "site"
_PHONE: Final = ViewportSize(width=390, height=720)
_MOVES: Final = 100
_PAUSE_MS: Final = 250

_WATCH_THE_MOVES: Final = """() => {
  window.times = [];
  let clicked = null;
  addEventListener("pointerup", (event) => { clicked = event.timeStamp; }, true);
  new MutationObserver(() => {
    if (clicked === null) return;
    const [start, changed] = [clicked, performance.now()];
    clicked = null;
    // A task that is queued from a frame's callback runs once that frame has been painted.
    const note = () => times.push([changed - start, performance.now() - start]);
    requestAnimationFrame(() => setTimeout(note));
  }).observe(document.querySelector(".piles"), { subtree: true, attributeFilter: ["aria-label"] });
}"""
_FIRST_PAINT: Final = "performance.getEntriesByName('first-contentful-paint')[0].startTime"


class _Handler(SimpleHTTPRequestHandler):
    sent: ClassVar[set[Path]] = set()

    def do_GET(self) -> None:
        path = Path(self.translate_path(self.path))
        self.sent.add(path / "index.html" if path.is_dir() else path)
        super().do_GET()

    def log_message(self, *_: Any) -> None:
        pass


def _megabytes_sent() -> float:
    return sum(len(gzip.compress(path.read_bytes())) for path in set(_Handler.sent)) / 1e6


def _report_the_start(page: Page, address: str) -> None:
    page.goto(f"{address}#/play?seed=2")
    page.get_by_role("button", name="Stock").wait_for()
    ready, megabytes = page.evaluate("performance.now()"), _megabytes_sent()
    print(f"first screen  {page.evaluate(_FIRST_PAINT):.0f} ms")
    print(f"first deal    {ready:.0f} ms, after {megabytes:.2f} MB gzipped")
    page.wait_for_timeout(15_000)
    print(f"for offline   {_megabytes_sent():.2f} MB gzipped in all")


def _report_the_moves(page: Page) -> None:
    """Each pile is tapped in turn, and plays if it can."""
    page.evaluate(_WATCH_THE_MOVES)
    while len(times := page.evaluate("times")) < _MOVES:
        for pile in "Stock", "Waste", "Reserve":
            page.get_by_role("button", name=pile).click()
            page.wait_for_timeout(_PAUSE_MS)
            if page.get_by_role("dialog").count():
                page.get_by_role("dialog").get_by_role("button").first.click()
                page.wait_for_timeout(_PAUSE_MS)
    for name, each in zip(("page changed", "painted"), zip(*times, strict=True), strict=True):
        usual, slow = median(each), percentile(each, 95)
        print(f"{name:13} {usual:.1f} ms after a tap; {slow:.1f} ms at the 95th percentile")


def main() -> None:
    handler = partial(_Handler, directory=str(_SITE))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport=_PHONE)
        _report_the_start(page, f"http://127.0.0.1:{server.server_port}/")
        _report_the_moves(page)
        server.shutdown()


if __name__ == "__main__":
    main()
