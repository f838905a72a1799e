"""`cardproof play burt`."""

from cardproof.burt import Rules
from cardproof.play.burt import screen
from cardproof.play.burt.controller import Controller
from cardproof.play.canvas import Canvas, Spot
from cardproof.play.shell import CardTable
from cardproof.playing.burt.store import Store
from cardproof.words import counted, dollars


class BurtApp(CardTable):
    TITLE = "Burt's Game"

    def __init__(
        self, store: Store, *, seed: int | None = None, rules: Rules | None = None
    ) -> None:
        super().__init__()
        self.controller = Controller(store, seed, rules)

    def paint(self, canvas: Canvas) -> None:
        screen.paint(canvas, self.controller)

    def press(self, spot: Spot) -> None:
        self.controller.press(spot.key)

    def parting_words(self) -> list[str]:
        table, store = self.controller.table, self.controller.store
        summary = (
            f"You leave with {dollars(table.player_bank)}; "
            f"the computer has {dollars(table.computer_bank)}."
        )
        if store.record.unfinished and store.trouble is None:
            summary += f" Saved: {counted(len(store.record.unfinished), 'unfinished game')}."
        return [summary]
