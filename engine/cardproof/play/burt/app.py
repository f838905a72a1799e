"""`cardproof play burt`."""

from cardproof.burt import Rules
from cardproof.display.words import dollars
from cardproof.play.burt import screen
from cardproof.play.burt.controller import Controller
from cardproof.play.canvas import Canvas, Spot
from cardproof.play.shell import CardTable


class BurtApp(CardTable):
    TITLE = "Burt's Game"

    def __init__(self, *, seed: int | None = None, rules: Rules = Rules.FAIR) -> None:
        super().__init__()
        self.controller = Controller(seed, rules)

    def paint(self, canvas: Canvas) -> None:
        screen.paint(canvas, self.controller)

    def press(self, spot: Spot) -> None:
        self.controller.press(spot.key)

    def parting_words(self) -> list[str]:
        table = self.controller.table
        return [
            f"You leave with {dollars(table.player_bank)}; "
            f"the computer has {dollars(table.computer_bank)}."
        ]
