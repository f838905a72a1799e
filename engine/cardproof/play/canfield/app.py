"""`cardproof play canfield`."""

from collections.abc import Sequence
from typing import Final

from cardproof.canfield import Rules
from cardproof.play.canfield import screen
from cardproof.play.canfield.background import Searches
from cardproof.play.canfield.controller import Controller, Stage
from cardproof.play.canfield.keys import PILE_KEYS
from cardproof.play.canvas import Canvas, Spot
from cardproof.play.shell import CardTable
from cardproof.playing.canfield.origin import Deal
from cardproof.playing.canfield.store import Store
from cardproof.words import counted, gain

_SECONDS_PER_CARD: Final = 0.08


class CanfieldApp(CardTable):
    TITLE = "Canfield"

    def __init__(
        self,
        store: Store,
        *,
        seed: int | None = None,
        rules: Rules | None = None,
        winnable: bool = False,
        grade: str | None = None,
        deal: Deal | None = None,
        warnings: Sequence[str] = (),
    ) -> None:
        """A `deal`, with any `warnings` about its file, stands in for the other options."""
        super().__init__()
        searches = Searches(self, lambda reason: self.controller.search_refused(reason))
        self.controller: Controller = Controller(store, searches)
        self._seed, self._rules, self._winnable = seed, rules, winnable
        self._grade, self._deal, self._warnings = grade, deal, warnings

    def on_mount(self) -> None:
        if self._deal is None:
            self.controller.begin(
                self._seed, self._rules, winnable=self._winnable, grade=self._grade
            )
        else:
            self.controller.begin_with(self._deal, self._warnings)
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        screen.paint(canvas, self.controller)

    def press(self, spot: Spot) -> None:
        was_playing = self.controller.stage is Stage.PLAYING
        self.controller.press(spot)
        if was_playing:
            self._time_next_card()

    def release(self, spot: Spot) -> None:
        table = self.controller.table
        grip = None if table is None else table.picker.grip
        if grip is not None and spot.key in PILE_KEYS and spot.key != grip.key:
            self.press(spot)

    def _time_next_card(self) -> None:
        if self.controller.stage is Stage.FINISHING:
            self.set_timer(_SECONDS_PER_CARD, self._show_next_card)

    def _show_next_card(self) -> None:
        self.controller.show_next_card()
        self._time_next_card()
        self.redraw()

    def parting_words(self) -> list[str]:
        store = self.controller.store
        summary = f"Running total: {gain(store.record.total)}."
        if store.record.unfinished and store.trouble is None:
            summary += f" Saved: {counted(len(store.record.unfinished), 'unfinished game')}."
        return [summary, *(f"To review: {command}" for command in self.controller.exports)]
