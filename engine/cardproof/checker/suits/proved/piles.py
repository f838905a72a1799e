"""What is known of the piles: exactly, or by counting the cards of each rank."""

import cython

if not cython.compiled:
    from cardproof.checker.intrinsics import Word, has
    from cardproof.checker.suits.inputs import Start
    from cardproof.checker.suits.intrinsics import Position
    from cardproof.checker.suits.proved.cards import above, below, in_row, row_of_card
    from cardproof.checker.suits.proved.lookup import keeps_bottoms

NO_ROW: int = 52

_TOO_MANY: int = 99


def under(here: Position, card: int) -> int:
    """The card that a built card lies on."""
    suit = (1 if has(here.low, card) else 0) + (2 if has(here.high, card) else 0)
    return above(row_of_card(card)) + suit


def is_covered(here: Position, card: int) -> bool:
    row = below(row_of_card(card))
    return (
        _lies_on(here, row, card)
        or _lies_on(here, row + 1, card)
        or _lies_on(here, row + 2, card)
        or _lies_on(here, row + 3, card)
    )


def _lies_on(here: Position, card: int, lower: int) -> bool:
    return has(here.tableau & ~here.bottoms, card) and under(here, card) == lower


def lies_under(here: Position, card: int, upper: int, steps: int) -> bool:
    """Whether the card is `upper`, or is at most so many cards down its pile."""
    if upper == card:
        return True
    if steps <= 0 or has(here.bottoms, upper):
        return False
    return lies_under(here, card, under(here, upper), steps - 1)


def has_room(start: Start, here: Position, row: int) -> bool:
    """In the counted game: whether a pile may end in this rank, or there may be a space."""
    if keeps_bottoms(start, here.kind, here.reserve):
        return in_row(here.tableau, row) > in_row(here.tableau & ~here.bottoms, below(row))
    if in_row(here.tableau, row) > in_row(here.tableau, below(row)):
        return True
    return _piles_needed(here.tableau, 48) < start.most_piles


def _piles_needed(cards: Word, row: int) -> int:
    """How many piles must start at this rank or a lower one."""
    if row < 0:
        return 0
    surplus = in_row(cards, row) - in_row(cards, above(row))
    return (surplus if surplus > 0 else 0) + _piles_needed(cards, row - 4)


def fewest_piles(barred: Word, needed: Word, top: int) -> int:
    """For a tableau with the needed cards and no barred one, and a pile that ends in row `top`."""
    row = _narrowest(barred, top, 48)
    if top == NO_ROW:
        return _started(barred, needed, top, row, _most_built(barred, top, row), 13, 0)
    return _fewest_round(barred, needed, top, row, _most_built(barred, top, row))


def _fewest_round(barred: Word, needed: Word, top: int, row: int, built: int) -> int:
    """With up to so many piles coming into this row, which must all come round to it again."""
    piles = _started(barred, needed, top, row, built, 13, built)
    if built <= 0:
        return piles
    fewer = _fewest_round(barred, needed, top, row, built - 1)
    return fewer if fewer < piles else piles


def _most_built(barred: Word, top: int, row: int) -> int:
    """The most cards of a rank that can lie on the rank above."""
    parents = 4 - in_row(barred, above(row)) - (1 if above(row) == top else 0)
    own = 4 - in_row(barred, row)
    return own if own < parents else parents


def _narrowest(barred: Word, top: int, row: int) -> int:
    """Any rank will do to start from, but this one gives the most piles."""
    if row <= 0:
        return 0
    best = _narrowest(barred, top, row - 4)
    return row if _most_built(barred, top, row) < _most_built(barred, top, best) else best


def _started(
    barred: Word, needed: Word, top: int, row: int, built: int, rows: int, leaving: int
) -> int:
    """The piles that must start in so many rows from this one down, if `built` piles come in
    and at least `leaving` go out.
    """
    if rows <= 0:
        return leaving - built if leaving > built else 0
    most, least = 4 - in_row(barred, row), in_row(needed, row)
    if row == top and least < 1:
        least = 1
    if least > most:
        return _TOO_MANY
    held = built if built < most else most
    new = least - held if least > held else 0
    going_on = held + new - (1 if row == top else 0)
    return new + _started(barred, needed, top, below(row), going_on, rows - 1, leaving)
