"""Theorems of your own about both games. Prove them with `cardproof-prove own_theorems.py`."""

from cardproof_proofs.api import (
    RESERVE,
    Between,
    BurtStep,
    Claim,
    Move,
    Opening,
    Rules,
    Table,
    ToFoundation,
    by_induction,
    false_claim,
    foundation_cards,
    is_legal,
    net,
    rules_are,
    rules_have,
    theorem,
)


@theorem
def a_game_starts_in_debt(table: Opening) -> Claim:
    """No deal pays for the pack before a move is made."""
    return Claim(then=net(table) < 0)


@theorem
def a_move_puts_up_at_most_one_card(rules: Rules, table: Table, move: Move) -> Claim:
    """Under any rules, a move adds one card to the foundations, or none, or takes one back."""
    gained = foundation_cards(move.after(rules, table)) - foundation_cards(table)
    return Claim(given=[is_legal(rules, table, move)], then=Between(-1, gained, 1))


@theorem
def one_pass_never_refills_the_stock(rules: Rules, table: Table, move: Move) -> Claim:
    """With a single pass, the stock only shrinks."""
    return Claim(
        given=[rules_have(rules, passes=1), is_legal(rules, table, move)],
        then=move.after(rules, table).stock <= table.stock,
    )


@false_claim
def only_its_own_moves_shrink_the_reserve(rules: Rules, table: Table, move: ToFoundation) -> Claim:
    """Under `pysol`, putting up a card from elsewhere leaves the reserve alone."""
    zone, _ = table.place(move.card)
    return Claim(
        given=[rules_are(rules, "pysol"), is_legal(rules, table, move), zone != RESERVE],
        then=move.after(rules, table).length(RESERVE) == table.length(RESERVE),
    )


@theorem
def the_reserve_never_grows(rules: Rules, table: Table, move: Move) -> Claim:
    """No move adds a card to the reserve."""
    after = move.after(rules, table)
    return Claim(
        given=[is_legal(rules, table, move)], then=after.length(RESERVE) <= table.length(RESERVE)
    )


@theorem
def nor_does_it_in_two_moves(rules: Rules, table: Table, one: Move, other: ToFoundation) -> Claim:
    """Nor do a move and then one to a foundation."""
    between = one.after(rules, table)
    return Claim(
        given=[is_legal(rules, table, one), is_legal(rules, between, other)],
        then=other.after(rules, between).length(RESERVE) <= table.length(RESERVE),
        using=[
            the_reserve_never_grows(rules, table, one),
            the_reserve_never_grows(rules, between, other),
        ],
    )


@by_induction
def no_stake_passes_the_limit(step: BurtStep) -> Claim:
    """In Burt's Game no stake is over $10,000, though the invariant allows it under `original`."""
    return Claim(then=step.before.stake <= 10_000)
