"""Firefox, driven by WebDriver BiDi. Playwright drives only a Firefox that it has patched."""

import json
import re
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

_FIND = """async (name) => {
  for (const end = Date.now() + 90_000; Date.now() < end; ) {
    const named = (it) => (it.ariaLabel ?? it.textContent).startsWith(name);
    const box = [...document.querySelectorAll("button")].find(named)?.getBoundingClientRect();
    if (box) return { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  throw new Error(`there is no button ${name}`);
}"""


class Firefox:
    def __init__(self, socket):
        self._socket = socket
        self._command("session.new", capabilities={})
        self._tab = self._command("browsingContext.create", type="tab")["context"]

    def go_to(self, url):
        self._command("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, function, argument):
        call = f"(async () => JSON.stringify(await ({function})({json.dumps(argument)}) ?? null))()"
        target = {"context": self._tab}
        outcome = self._command(
            "script.evaluate", expression=call, target=target, awaitPromise=True
        )
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    def wait_for(self, name):
        """The middle of the button whose name starts so."""
        return self.evaluate(_FIND, name)

    def drag(self, *names):
        """With the mouse, from one button to the next. With one name, this is a click."""
        first, *others = ({"type": "pointerMove", **self.wait_for(name)} for name in names)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [first, down, *others, up]}
        self._command("input.performActions", context=self._tab, actions=[mouse])

    def _command(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self._socket.recv(timeout=120))
        assert reply["type"] == "success", reply
        return reply["result"]


@contextmanager
def started(program, profile):
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(filter(None, (re.search(r"ws://\S+", line) for line in process.stderr)))
            with connect(f"{address[0]}/session", max_size=None, proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
