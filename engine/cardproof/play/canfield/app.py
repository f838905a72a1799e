"""`cardproof play canfield`."""

from cardproof.canfield import Rules
from cardproof.display.words import counted, gain
from cardproof.play.canfield import screen
from cardproof.play.canfield.background import Searches
from cardproof.play.canfield.controller import Controller
from cardproof.play.canfield.keys import PILE_KEYS
from cardproof.play.canfield.store import Store
from cardproof.play.canvas import Canvas, Spot
from cardproof.play.shell import CardTable


class CanfieldApp(CardTable):
    TITLE = "Canfield"

    def __init__(
        self,
        store: Store,
        *,
        seed: int | None = None,
        rules: Rules | None = None,
        winnable: bool = False,
    ) -> None:
        super().__init__()
        self.controller = Controller(store, Searches(self))
        self._seed, self._rules, self._winnable = seed, rules, winnable

    def on_mount(self) -> None:
        self.controller.begin(self._seed, self._rules, winnable=self._winnable)
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        screen.paint(canvas, self.controller)

    def press(self, spot: Spot) -> None:
        self.controller.press(spot)

    def release(self, spot: Spot) -> None:
        grip = self.controller.picker.grip
        if grip is not None and spot.key in PILE_KEYS and spot.key != grip.key:
            self.controller.press(spot)

    def parting_words(self) -> list[str]:
        store = self.controller.store
        summary = f"Running total: {gain(store.record.total)}."
        if store.record.unfinished and store.trouble is None:
            summary += f" Saved: {counted(len(store.record.unfinished), 'unfinished game')}."
        return [summary, *(f"To review: {command}" for command in self.controller.exports)]
