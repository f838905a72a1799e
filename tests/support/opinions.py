"""Each implementation of Canfield's rules, asked one question: what can follow this position?

To have the state machines compare another implementation with the engine, add it to `OPINIONS`.
"""

from cardproof_proofs.canfield.bridge import engine_move, spec_rules, spec_table, zones_of
from cardproof_spec.canfield import invariant
from cardproof_spec.canfield.cards import PACK_SIZE
from cardproof_spec.canfield.moves import (
    Deal,
    Redeal,
    ToFoundation,
    ToTableau,
    is_in_play,
    is_legal,
)
from cardproof_spec.canfield.table import TABLEAU, ZONES


def snapshot(table):
    """A spec table as plain data: the base, the waste's size, the redeals and the zones."""
    return table.base, table.waste, table.redeals, zones_of(table)


def engine_opinion(state):
    """Each legal move, with a snapshot of the position after it."""
    return {move: snapshot(spec_table(state.apply(move))) for move in state.legal_moves()}


def spec_opinion(state):
    rules, table = spec_rules(state.rules), spec_table(state)
    return {
        engine_move(move): snapshot(move.after(rules, table))
        for move in (Deal(), Redeal(), *card_moves(table))
        if is_legal(rules, table, move)
    }


OPINIONS = {"spec": spec_opinion}


def card_moves(table):
    """Legal or not. Leaving out the buried cards only saves time."""
    for card in range(PACK_SIZE):
        if is_in_play(table, card) or table.is_on_top(card):
            yield ToFoundation(card)
            yield from (ToTableau(card, zone) for zone in TABLEAU)


def is_valid(rules, table):
    """The spec's whole invariant."""
    return (
        invariant.sizes_are_valid(rules, table)
        and all(invariant.card_is_somewhere(table, card) for card in range(PACK_SIZE))
        and all(
            invariant.slot_is_valid(rules, table, zone, slot)
            for zone in ZONES
            for slot in range(table.length(zone))
        )
    )
