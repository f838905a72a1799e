"""What a table's rules say."""

import cython

if not cython.compiled:
    from cardproof.checker.table import Table
    from cardproof.checker.validity.places import between, card_rank, card_suit

ALTERNATE: int = 0
SAME_SUIT: int = 1
ANY_SUIT: int = 2
DEALT: int = 0


def is_supported(table: Table) -> bool:
    return (
        between(1, table.draw, 3)
        and (table.top_card_moves or not table.any_run_moves)
        and between(1, table.passes, 9 if table.limits_passes else 1)
        and between(ALTERNATE, table.build, ANY_SUIT)
        and between(3, table.piles, 4)
        and between(4, table.reserve_size, 15)
        and between(DEALT, table.fixed_base, 13)
    )


def stock_size(table: Table) -> int:
    return 52 - table.reserve_size - (1 if table.fixed_base == DEALT else 4) - table.piles


def stacks(table: Table, card: int, lower: int) -> bool:
    """Whether a card may lie on another in the tableau."""
    if card_rank(lower) != card_rank(card) % 13 + 1:
        return False
    if card_rank(lower) == table.base and not table.build_on_base:
        return False
    if table.build == ALTERNATE:
        return card_suit(card) % 2 != card_suit(lower) % 2
    return table.build == ANY_SUIT or (
        table.build == SAME_SUIT and card_suit(card) == card_suit(lower)
    )
