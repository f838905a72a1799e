"""In a single pass: can the waste and the reserve be played within four piles?

Of the `talon`, the cards before slot `waste` are in the waste, and those from slot `stock` on are
not yet dealt. `reserve` is the reserve's size.
"""

import cython

if not cython.compiled:
    from cardproof.checker.intrinsics import Row, Word, entry, row_of, size, with_entry
    from cardproof.checker.pairs.inputs import Start
    from cardproof.checker.pairs.proved.card_sets import (
        ALL,
        PAIRS,
        above,
        both_twins,
        carried,
        pairs_of,
        parents,
        tally,
    )
    from cardproof.checker.pairs.proved.twin_game import talon_card

_NO_WAY: int = 99


def is_buried(start: Start, tableau: Word, founded: Word, waste_size: int) -> bool:
    """Whether digging is in use, and drops this position."""
    if not start.digs or start.redeals or start.free or start.at_most != 51:
        return False
    talon = start.dealt & ~(tableau | founded)
    slot = _end_of_waste(start, talon, waste_size, 0)
    reserve = size(start.reserve & ~(tableau | founded))
    stocks = with_entry(row_of(_NO_WAY), reserve, slot)
    return not _digs_out(start, founded, talon, slot, reserve, reserve, stocks, False)


def _end_of_waste(start: Start, talon: Word, waste_size: int, slot: int) -> int:
    if slot >= start.dealt_size or size(talon & start.talon_before(slot)) >= waste_size:
        return slot
    return _end_of_waste(start, talon, waste_size, slot + 1)


def _digs_out(
    start: Start,
    founded: Word,
    talon: Word,
    waste: int,
    reserve: int,
    full_reserve: int,
    stocks: Row,
    has_dug: bool,
) -> bool:
    """Work down through each `waste`, and within it each `reserve`, so each is visited once.

    For each reserve size, `stocks` has the earliest `stock` that steps lead to: at this `waste` up
    to `reserve`, and at the next beyond it. `has_dug` says that some step leads to the next.
    """
    stock = entry(stocks, reserve)
    if stock < _NO_WAY:
        if waste <= 0 and reserve <= 0:
            return True
        hidden = talon & start.talon_before(waste) | start.reserve_bottom(reserve)
        if reserve > 0 and stock < entry(stocks, reserve - 1):
            top = start.reserve_bottom(reserve) & ~start.reserve_bottom(reserve - 1)
            if _can_play(top, founded, hidden, talon & ~start.talon_before(stock)):
                stocks = with_entry(stocks, reserve - 1, stock)
        card = talon & talon_card(start, waste - 1)
        if card:
            stock = _stock_left(start, founded, talon, card, hidden, stock)
            stocks = with_entry(stocks, reserve, stock)
    has_dug = has_dug or stock < _NO_WAY
    if reserve > 0:
        return _digs_out(start, founded, talon, waste, reserve - 1, full_reserve, stocks, has_dug)
    if waste <= 0 or not has_dug:
        return False
    return _digs_out(start, founded, talon, waste - 1, full_reserve, full_reserve, stocks, False)


def _stock_left(
    start: Start, founded: Word, talon: Word, card: Word, hidden: Word, stock: int
) -> int:
    """The earliest slot from which the stock can be undealt when the waste's top is played."""
    if _can_play(card, founded, hidden | talon & ~start.talon_before(stock), 0):
        return stock
    if stock >= start.dealt_size:
        return _NO_WAY
    return _stock_left(start, founded, talon, card, hidden, stock + 1)


def _can_play(card: Word, founded: Word, hidden: Word, unsure: Word) -> bool:
    blocked = above(hidden)
    allowed, needed = ALL & ~hidden & ~founded, blocked & ~hidden & ~unsure
    return is_playable(card, allowed, needed, card & blocked != 0)


def is_playable(card: Word, may_hold: Word, must_hold: Word, is_blocked: bool) -> bool:
    """Whether a card has somewhere to go, in some tableau of four piles between these sets."""
    allowed, needed = tally(may_hold), tally(must_hold)
    piles = fewest_piles(allowed, needed)
    if piles != 4 or not is_blocked:
        return piles <= 4
    # The card must be placed: on one parent if its twin stays out, or else beside it on a second.
    pair = pairs_of(card)
    parent = parents(pair)
    return _fits(allowed & ~both_twins(pair), needed | parent) or _fits(
        allowed, needed | both_twins(parent)
    )


def _fits(allowed: Word, needed: Word) -> bool:
    return needed & ~allowed == 0 and fewest_piles(allowed, needed) <= 4


def fewest_piles(allowed: Word, needed: Word) -> int:
    """The fewest piles that hold the `needed` tally of cards, within the `allowed` tally."""
    return size(run_ends(allowed & PAIRS, needed & PAIRS)) + size(
        run_ends(allowed >> 26, needed >> 26)
    )


def run_ends(allowed: Word, needed: Word) -> Word:
    """One pair for each run of allowed pairs that holds a needed one. The whole cycle has none."""
    return carried(allowed, needed) & ~allowed
