"""The Textual application under both games: one picture, driven by keys and the mouse."""

import asyncio
import signal
import sys
from collections.abc import Callable
from typing import ClassVar, Final

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget

from cardproof.play import palette
from cardproof.play.art import HEIGHT, WIDTH
from cardproof.play.canvas import Canvas, Spot

_CLOSING_SECONDS: Final = 5
_HOLLOW_RED_SUITS: Final = str.maketrans("♥♦", "♡♢")


class _Picture(Widget):
    DEFAULT_CSS = f"_Picture {{ width: 100%; height: 100%; background: {palette.FELT_COLOUR}; }}"

    def __init__(self, draw: Callable[[], Canvas]) -> None:
        super().__init__()
        self._draw = draw

    def render(self) -> Text:
        text = self._draw().text()
        if self.app.no_color:
            text.plain = text.plain.translate(_HOLLOW_RED_SUITS)
        return text


class CardTable(App[None]):
    """A game says how to `paint` itself and what to do on a `press`; a click is a press too."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    ending_signal: int | None = None
    """The signal that closed the game, if one did."""

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def press(self, spot: Spot) -> None:
        raise NotImplementedError

    def parting_words(self) -> list[str]:
        """Lines to leave in the terminal after the game has closed."""
        raise NotImplementedError

    def release(self, spot: Spot) -> None:
        """The mouse button came up here, perhaps at the end of a drag."""

    def on_load(self) -> None:
        """A signal closes the game in the usual way, which gives the terminal back as it was."""
        if sys.platform != "win32" and not self.is_headless:
            for number in signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT:
                if signal.getsignal(number) != signal.SIG_IGN:
                    asyncio.get_running_loop().add_signal_handler(number, self._end_by, number)

    def _end_by(self, number: int) -> None:
        self.ending_signal = number
        asyncio.get_running_loop().remove_signal_handler(number)
        # A terminal that has hung up may never take the last of the output.
        asyncio.get_running_loop().call_later(_CLOSING_SECONDS, signal.raise_signal, number)
        self.exit()

    def compose(self) -> ComposeResult:
        yield _Picture(self._draw)

    def redraw(self) -> None:
        self.query(_Picture).refresh()

    def on_key(self, event: events.Key) -> None:
        typed = event.character if event.is_printable and event.key != "space" else None
        key = typed.lower() if typed else event.key
        if self._fits or key == "q":
            self._press_or_quit(Spot(key))
            self.redraw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._point(event, self._press_or_quit)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self._point(event, self.release)

    def _press_or_quit(self, spot: Spot) -> None:
        if spot.key == "q":
            self.exit()
        else:
            self.press(spot)

    def _point(self, event: events.MouseEvent, act: Callable[[Spot], None]) -> None:
        if event.button == 1 and (spot := self._draw().spot_at(*event.screen_offset)):
            act(spot)
            self.redraw()

    @property
    def _fits(self) -> bool:
        return self.size.width >= WIDTH and self.size.height >= HEIGHT

    def _draw(self) -> Canvas:
        width, height = self.size
        canvas = Canvas(width, height, palette.FELT)
        if self._fits:
            self.paint(canvas)
        else:
            lines = (f"The game needs {WIDTH}x{HEIGHT}.", f"This window is {width}x{height}.")
            for y, line in enumerate((*lines, "Enlarge it, or press Q."), start=height // 2 - 1):
                canvas.centre(width // 2, y, line, palette.STRONG)
        return canvas
