"""Drives the real Textual applications, with no terminal and a temporary data folder."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from textual import events

from cardproof.canfield.rules import as_rules
from cardproof.play.burt.app import BurtApp
from cardproof.play.canfield.app import CanfieldApp
from cardproof.play.canfield.controller import Stage
from cardproof.playing.burt import store as burt_store
from cardproof.playing.canfield.store import Store


class Player:
    def __init__(self, app, size, *held):
        self.app, self._runner, self._stack = app, asyncio.Runner(), AsyncExitStack()
        for resource in held:
            self._stack.push(resource)
        self._pilot = self._run(self._stack.enter_async_context(app.run_test(size=size)))
        self._is_open = True

    def _run(self, coroutine):
        return self._runner.run(coroutine)

    def press(self, *keys, wait=True):
        """Send keys as the terminal's driver does. `Pilot.press` would sleep after each."""

        async def send():
            for key in keys:
                character = " " if key == "space" else key if len(key) == 1 else None
                self.app.post_message(events.Key(key, character))
            await self._pilot.pause(0)
            if wait:
                await asyncio.gather(*(worker.wait() for worker in self.app.workers))
            await self._pilot.pause(0)

        self._run(send())
        return self

    def find(self, text):
        return next((line.index(text), y) for y, line in enumerate(self.lines) if text in line)

    def click(self, text):
        self._run(self._pilot.click(offset=self.find(text)))
        return self

    def drag(self, source, target):
        self._run(self._pilot.mouse_down(offset=self.find(source)))
        self._run(self._pilot.mouse_up(offset=self.find(target)))
        return self

    def resize(self, width, height):
        self._run(self._pilot.resize_terminal(width, height))
        return self

    @property
    def lines(self):
        async def read():
            (picture,) = self.app.screen.children
            return [strip.text for strip in picture.render_lines(picture.size.region)]

        return self._run(read())

    @property
    def text(self):
        """The screen as one line, so that a wrapped sentence can be found."""
        lines = self.lines
        edges = [y for y, line in enumerate(lines) if "─" * 10 in line]
        if edges and "─" * 70 not in lines[edges[-1]]:  # leave out the cards beside a dialog
            top, bottom = edges
            lines[top:bottom] = [line[10:70] for line in lines[top:bottom]]
        return " ".join(" ".join(lines).replace("│", " ").split())

    @property
    def game(self):
        return self.app.controller.game

    @property
    def hint(self):
        return self.app.controller.table.hint

    def watch_the_finish(self):
        async def watch():
            async with asyncio.timeout(60):
                while self.app.controller.stage is Stage.FINISHING:
                    await asyncio.sleep(0.01)

        self._run(watch())
        return self.press()

    def close(self):
        if self._is_open:
            self._is_open = False
            self._run(self._stack.aclose())
            self._runner.close()


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDPROOF_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "data"


@pytest.fixture
def sit_down():
    players = []

    def start(app, *held, size=(80, 24)):
        players.append(Player(app, size, *held))
        return players[-1]

    yield start
    for player in reversed(players):
        player.close()


@pytest.fixture
def canfield(sit_down, data_folder):
    def start(seed=None, rules=None, *, size=(80, 24), **options):
        opening = Store.open(data_folder)
        rules = rules and as_rules(rules)
        app = CanfieldApp(opening.__enter__(), seed=seed, rules=rules, **options)
        return sit_down(app, opening, size=size)

    return start


@pytest.fixture
def burt_game(sit_down, data_folder):
    def start(seed=None, rules=None):
        opening = burt_store.Store.open(data_folder)
        return sit_down(BurtApp(opening.__enter__(), seed=seed, rules=rules), opening)

    return start
