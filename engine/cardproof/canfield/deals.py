"""Numbered deals."""

import random
import re
from typing import Final

from cardproof.canfield.rules import Rules, as_rules
from cardproof.canfield.state import Cards, State, as_pile, trusted_state
from cardproof.canfield.transition import Pile, opening
from cardproof.canfield.validation import check_whole_pack
from cardproof.cards import PACK, Card, Rank
from cardproof.errors import InvalidInputError, quoted

MAX_SEED: Final = 2**32 - 1
_MAX_MS_NUMBER: Final = 2**33 - 1
_MAX_PYSOL_NUMBER: Final = 10**20 - 1
_FIRST_MERSENNE_NUMBER: Final = 32_000
# PySolFC shows a number after a #, and ignores these marks between its digits.
_PYSOL_NUMBER: Final = re.compile(r"#? *(ms)?([0-9](?:[-_., ]{0,3}[0-9]){0,19})", re.IGNORECASE)


def deal(
    *,
    seed: int | None = None,
    pysol: int | str | None = None,
    pack: Cards | None = None,
    rules: Rules | str | None = None,
) -> State:
    """The opening position of a Solvitaire seed, a PySolFC game number or a pack from its top.

    The rules default to `antic`, or to `pysol` for a PySolFC game.
    """
    if sum(source is not None for source in (seed, pysol, pack)) != 1:
        raise InvalidInputError("a deal needs exactly one of seed, pysol and pack")
    if rules is None:
        rules = "antic" if pysol is None else "pysol"
    if seed is not None:
        cards = seed_pack(seed)
    elif pysol is not None:
        cards = pysol_pack(pysol)
    else:
        cards = as_pile(pack or ())
        check_whole_pack(cards)
    return trusted_state(as_rules(rules), opening(cards))


def seed_pack(seed: int) -> Pile:
    """The pack, in dealing order, of Solvitaire's `--random` deal."""
    if type(seed) is not int or not 0 <= seed <= MAX_SEED:
        raise InvalidInputError(
            f"a seed is a whole number from 0 to {MAX_SEED}, not {quoted(seed)}"
        )
    next_bits = _mersenne_twister(seed).getrandbits
    cards = list(PACK)
    for last in range(len(cards) - 1, 0, -1):
        bucket = 2**32 // (last + 1)
        while (other := next_bits(32) // bucket) > last:
            pass
        cards[last], cards[other] = cards[other], cards[last]
    return (*cards[17:4:-1], cards[0], *cards[4:0:-1], *cards[18:])


def _mersenne_twister(seed: int) -> random.Random:
    """MT19937 seeded from one word, as C++ does it; `random.seed` mixes its seed differently."""
    word, words = seed, [seed]
    for index in range(1, 624):
        word = (1812433253 * (word ^ word >> 30) + index) & 0xFFFFFFFF
        words.append(word)
    generator = random.Random(0)
    generator.setstate((3, (*words, len(words)), None))
    return generator


def pysol_pack(game: int | str) -> Pile:
    """The pack, in dealing order, of a PySolFC Canfield game such as 7 or `"ms7"`."""
    from pysol_cards.cards import createCards, ms_rearrange
    from pysol_cards.random import LCRandom31, MTRandom

    is_ms, number = _parse_pysol_number(game)
    if is_ms or number < _FIRST_MERSENNE_NUMBER:
        shuffled = LCRandom31(number).shuffle(ms_rearrange(createCards(1)))
    else:
        shuffled = MTRandom(number).shuffle(createCards(1))
    cards = [Card(Rank(card.rank).letter + card.suit_s()) for card in reversed(shuffled)]
    return (*cards[1:14], cards[0], *cards[17:13:-1], *cards[18:])


def pysol_name(game: int | str) -> str:
    """A PySolFC game number in its plainest spelling."""
    is_ms, number = _parse_pysol_number(game)
    return f"ms{number}" if is_ms else str(number)


def _parse_pysol_number(game: int | str) -> tuple[bool, int]:
    is_ms, number = False, game if type(game) is int else 0
    if isinstance(game, str) and (match := _PYSOL_NUMBER.fullmatch(game.strip())):
        is_ms, number = bool(match[1]), int(re.sub("[^0-9]", "", match[2]))
    if not 1 <= number <= (_MAX_MS_NUMBER if is_ms else _MAX_PYSOL_NUMBER):
        raise InvalidInputError(
            f"a PySolFC game is a number from 1, of up to 20 digits, or ms1 to ms{_MAX_MS_NUMBER}, "
            f"not {quoted(game)}"
        )
    return is_ms, number
