"""What no move can undo."""

from collections.abc import Iterator

from cardproof_proofs.canfield.any_table import after_any_move, under_any_rules
from cardproof_proofs.canfield.symbols import ANY_RULES
from cardproof_proofs.canfield.unknowns import ANY_SLOT, ANY_ZONE, MOVES, TABLE
from cardproof_proofs.logic.claims import Claim, theorem
from cardproof_spec.canfield.moves import Redeal, is_legal
from cardproof_spec.canfield.table import RESERVE, Table, is_foundation
from cardproof_spec.logic import And, Bool, Implies, Int, Not, Or


@theorem
def foundations_never_shrink() -> Iterator[Claim]:
    """No move changes the base or, without `take_back`, takes a card off a foundation."""
    is_kept = And(is_foundation(ANY_ZONE), Not(ANY_RULES.take_back))
    return after_any_move(
        lambda after: And(
            after.base == TABLE.base, Implies(is_kept, _begins_with(after, TABLE, ANY_ZONE))
        )
    )


@theorem
def only_a_top_card_over_the_base_comes_back() -> Iterator[Claim]:
    """Under any rules, a move leaves in place a foundation's base card and each covered one."""
    is_held = Or(ANY_SLOT == 0, TABLE.length(ANY_ZONE) - 1 > ANY_SLOT)
    return after_any_move(
        lambda after: Implies(
            And(is_foundation(ANY_ZONE), is_held), _begins_with(after, TABLE, ANY_ZONE)
        )
    )


@theorem
def the_reserve_never_grows() -> Iterator[Claim]:
    """A move leaves the reserve as it was, or takes one card from its top."""
    return after_any_move(
        lambda after: And(
            _begins_with(TABLE, after, RESERVE), after.length(RESERVE) >= TABLE.length(RESERVE) - 1
        )
    )


@theorem
def a_single_pass_is_never_redealt() -> Iterator[Claim]:
    """With one pass, a redeal is never legal and no other move makes the stock grow."""
    for kind, move in MOVES.items():
        legal, grows = (
            is_legal(ANY_RULES, TABLE, move),
            move.after(ANY_RULES, TABLE).stock > TABLE.stock,
        )
        yield under_any_rules(
            case=kind,
            given=[ANY_RULES.single_pass],
            then=Not(legal if isinstance(move, Redeal) else And(legal, grows)),
            moves=[move],
        )


@theorem
def limited_passes_run_out() -> Iterator[Claim]:
    """With a limit, the stock grows only by a redeal, and each redeal uses up one of the passes."""
    for kind, move in MOVES.items():
        after = move.after(ANY_RULES, TABLE)
        uses_one = And(after.redeals == TABLE.redeals + 1, after.redeals < ANY_RULES.passes)
        uses_none = And(after.redeals == TABLE.redeals, after.stock <= TABLE.stock)
        yield under_any_rules(
            case=kind,
            given=[ANY_RULES.limits_passes, is_legal(ANY_RULES, TABLE, move)],
            then=uses_one if isinstance(move, Redeal) else uses_none,
            moves=[move],
        )


def _begins_with(longer: Table, shorter: Table, zone: Int) -> Bool:
    place = zone, ANY_SLOT
    return Implies(
        shorter.is_filled(*place),
        And(longer.is_filled(*place), longer.at(*place) == shorter.at(*place)),
    )
