"""The checker's wider safe move against its definition in docs/researchers/games.md."""

import random
from collections import Counter

from cardproof import check
from cardproof.certificate.reductions import BUILT_IN, Reduction
from support.exploring import Explorer
from support.forging import FIXTURES, LOSS_THEOREM, forged, one_set, opened
from support.positions import any_position
from support.rule_sets import ORIGINAL_RULES

_TWINS = BUILT_IN | {Reduction.TWINS, Reduction.AT_HAND, Reduction.SAFE_MOVES}


def members(cards):
    return {card for card in range(52) if cards >> card & 1}


def is_spare(card, founded, build_on_base):
    twin, pair, is_base = card // 26 * 26, card % 26, card % 13 == 0
    if card in founded or not (is_base or twin + (pair - 14) % 26 in founded):
        return False
    if is_base:
        return not build_on_base
    return all(
        child in founded or is_spare(child, founded, build_on_base)
        for child in (pair - 1, pair + 25)
    )


def settled(start, chance):
    """The tableau and the foundations once the spare cards have gone up, in any order."""
    tableau, founded, bottoms, free = map(
        members, (start.tableau, start.founded, start.bottoms, start.free)
    )
    reserve = [*{card: 0 for count in range(14) for card in members(start.reserve_bottom(count))}]
    while spare := [
        card
        for card in {*tableau, *reserve[-1:], *free}
        if is_spare(card, founded, start.build_on_base)
    ]:
        founded.add(card := chance.choice(spare))
        tableau.discard(card)
        if card in reserve:
            reserve.pop()
        elif card in bottoms and start.autofill and reserve:
            tableau.add(reserve[-1])
            bottoms.add(reserve.pop())
    return tableau, founded


def test_spare_cards_go_up_to_the_same_end_in_any_order():
    chance, gains = random.Random(1), Counter()
    for _ in range(1500):
        state, dealt = any_position(chance, chance.choice(ORIGINAL_RULES)), chance.randint(0, 34)
        wider = Explorer(one_set(state, _TWINS | {Reduction.WIDER_SAFE_MOVES}, dealt))
        ((tableau, founded, *_),) = wider.first()
        assert (members(tableau), members(founded)) == settled(wider.start, chance)
        gains[wider.first() != Explorer(one_set(state, _TWINS, dealt)).first()] += 1
    assert gains[True] > 100


def test_a_loss_that_needs_the_wider_safe_move_must_name_it(tmp_path):
    loss = FIXTURES / "v1-wider-safe-moves.cert"
    assert check(loss).theorem == LOSS_THEOREM
    header, records = opened(loss)
    del header["reductions"]["wider-safe-moves"]
    assert not check(forged(tmp_path / "narrow.cert", header, records))
