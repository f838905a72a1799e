"""Numbered deals."""

import re
from typing import Final

from cardproof.canfield.rules import Rules, as_rules
from cardproof.canfield.shuffle import shuffled
from cardproof.canfield.state import Cards, State, as_pile, trusted_state
from cardproof.canfield.transition import Pile, opening
from cardproof.canfield.validation import check_whole_pack
from cardproof.cards import PACK, Suit, card_of
from cardproof.errors import InvalidInputError, quoted

MAX_SEED: Final = 2**32 - 1
_MAX_MS_NUMBER: Final = 2**33 - 1
_MAX_PYSOL_NUMBER: Final = 10**20 - 1
_FIRST_MERSENNE_NUMBER: Final = 32_000
_SUITS: Final = {suit.letter: suit for suit in Suit}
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
    rules = as_rules(("antic" if pysol is None else "pysol") if rules is None else rules)
    if seed is not None:
        cards = seed_pack(seed)
    elif pysol is not None:
        cards = pysol_pack(pysol, rules)
    else:
        cards = as_pile(pack or ())
        check_whole_pack(cards)
    if rules.fixed_base is not None:
        bases, others = _without_rank(cards, rules.fixed_base)
        cards = others[: rules.reserve_size] + bases + others[rules.reserve_size :]
    return trusted_state(rules, opening(rules, cards))


def _without_rank(cards: Pile, rank: int) -> tuple[Pile, Pile]:
    """The four cards of a rank in the order of the suits, and the other cards as they were."""
    others = tuple([card for card in cards if card.rank != rank])
    return tuple([card_of(rank, suit) for suit in Suit]), others


def seed_pack(seed: int) -> Pile:
    """The pack, in dealing order, of Solvitaire's `--random` deal."""
    if type(seed) is not int or not 0 <= seed <= MAX_SEED:
        raise InvalidInputError(
            f"a seed is a whole number from 0 to {MAX_SEED}, not {quoted(seed)}"
        )
    cards = shuffled(PACK, seed)
    return cards[17:4:-1] + cards[:1] + cards[4:0:-1] + cards[18:]


def pysol_pack(game: int | str, rules: Rules) -> Pile:
    """The pack, in dealing order, of PySolFC's game 7 or `"ms7"`, laid out as these rules say."""
    from pysol_cards.cards import createCards, ms_rearrange
    from pysol_cards.random import LCRandom31, MTRandom

    is_ms, number = _parse_pysol_number(game)
    if is_ms or number < _FIRST_MERSENNE_NUMBER:
        mixed = LCRandom31(number).shuffle(ms_rearrange(createCards(1)))
    else:
        mixed = MTRandom(number).shuffle(createCards(1))
    cards = tuple([card_of(card.rank, _SUITS[card.suit_s()]) for card in reversed(mixed)])
    if rules.fixed_base is None:
        bases, others = cards[:1], cards[1:]
    else:
        bases, others = _without_rank(cards, rules.fixed_base)
    reserve, rest = others[: rules.reserve_size], others[rules.reserve_size :]
    return reserve + bases + rest[: rules.piles][::-1] + rest[rules.piles :]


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
