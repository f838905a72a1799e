"""The Textual application under both games: one picture, driven by keys and the mouse."""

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

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def press(self, spot: Spot) -> None:
        raise NotImplementedError

    def parting_words(self) -> list[str]:
        """Lines to leave in the terminal after the game has closed."""
        raise NotImplementedError

    def release(self, spot: Spot) -> None:
        """The mouse button came up here, perhaps at the end of a drag."""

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
