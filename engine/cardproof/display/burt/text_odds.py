"""Odds in Burt's Game as the rows of a table."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from cardproof.burt import Odds


class OddsTable(NamedTuple):
    label_width: int
    decimals: int
    """Of a percentage."""

    def heading(self, label: str) -> str:
        return f"{label:<{self.label_width}}{'Win':>9}{'Push':>9}{'Lose':>9}{'Per $1':>10}"

    def row(self, label: str, odds: "Odds") -> str:
        chances = (odds.win, odds.push, odds.lose)
        shares = "".join(f"{float(chance):>9.{self.decimals}%}" for chance in chances)
        return f"{label:<{self.label_width}}{shares}{float(odds.ev):>+10.{self.decimals + 2}f}"
