"""A game that counts as won well before it is. Only trials play it, and never for a verdict."""

import cython

if not cython.compiled:
    from cardproof.solver.pairs.games import LayoutGame
    from cardproof.solver.pairs.packing import CARDS, reserve_size
    from cardproof.solver.search.intrinsics import count


class ClearingGame(LayoutGame):
    """The goal is an empty reserve and two spaces, with which any pile can be taken apart."""

    def worth(self, tableau: int, founded: int, bottoms: int, details: int) -> int:
        return CARDS if not reserve_size(details) and count(bottoms) <= 2 else 0
