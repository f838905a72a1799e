"""Knots, looking ahead and the wider safe move, each called alone and held to the engine.

None may drop a position from which the engine has replayed a win, and a plain search of the engine
must find no win from one that is dropped. The floors show that each was put to work.
"""

from collections import Counter
from contextlib import suppress
from itertools import pairwise, product

import pytest

from cardproof.canfield import deal
from cardproof.cards import PACK, Suit
from cardproof.solver.pairs import packing
from cardproof.solver.pairs.encoding import Encoding, card_numbers
from cardproof.solver.pairs.games import LayoutGame, TwinGame
from cardproof.solver.search.intrinsics import mix
from cardproof.solver.search.lookahead import Lookahead
from support.exploring import Explorer
from support.forging import one_set
from support.positions import position, sweeps
from support.reference import known
from support.rule_sets import ORIGINAL_RULES
from support.searching import TooLarge, most_cards_by_plain_search, pairs_game, refutes
from support.wrapped import narrow_wins, played, unreduced_best, wrapped_position

_PLAIN_BUDGET = 150
_WHOLE_PILES = [r for r in ORIGINAL_RULES if r.groups == "pile" and r.build_on_base]


def talon_size(state):
    return len(state.waste + state.stock)


def is_plainly_lost(state):
    """False if the search is too large. It fails on a win."""
    with suppress(TooLarge):
        assert most_cards_by_plain_search(state, _PLAIN_BUDGET) < 52, state
        return True
    return False


def packed(state, swapped=()):
    """The kernel's position, once the twins of some pairs have swapped names."""
    numbers = card_numbers(state.base)
    cards = {number: card for card, number in numbers.items()}
    twin = {cards[n]: cards[(n + 26) % 52] for n in cards if n % 26 in swapped}
    piles = [[numbers[twin.get(card, card)] for card in pile] for pile in state.tableau]
    crossed = {b % 26 for pile in piles for a, b in pairwise(pile) if a // 26 != b // 26}
    heights = sum(len(up) << packing.HEIGHT_BITS * at for at, up in enumerate(state.foundations))
    return (
        sum(1 << card for pile in piles for card in pile),
        sum(1 << numbers[card] for pile in state.foundations for card in pile),
        sum(1 << pile[0] for pile in piles if pile),
        packing.details_of(
            sum(1 << pair for pair in crossed), heights, len(state.reserve), len(state.waste)
        ),
    )


class Knots:
    """The knot test of a layout game in which the tableau's cards were the last of the talon."""

    def __init__(self, start, *, at_hand):
        encoding = Encoding(start)
        if at_hand:
            encoding.talon += [card for pile in encoding.piles for card in pile]
        self.finding, self.plain = (
            pairs_game(encoding, LayoutGame, dealt=0 if at_hand else 34, finds_knots=finds)
            for finds in (True, False)
        )

    def drops(self, here):
        return not self.finding.moves_from(here) and bool(self.plain.moves_from(here))

    def unnamed_pairs(self, here):
        """The pairs of free twins, neither on a foundation, that have a card in the tableau."""
        free = self.plain.free & ~here[packing.FOUNDED]
        placed = here[packing.TABLEAU] | here[packing.TABLEAU] >> 26
        return [pair for pair in range(26) if (free & free >> 26 & placed) >> pair & 1]


def has_wrapped(here):
    return here[packing.TABLEAU] & ~here[packing.BOTTOMS] & packing.HIGHEST != 0


@pytest.mark.slow
@sweeps(1)
def test_no_position_along_a_win_has_a_knot_however_free_twins_are_named(rng):
    met = Counter()
    for win in narrow_wins(rng):
        start = win.line[0]
        exact, loose = Knots(start, at_hand=False), Knots(start, at_hand=True)
        whole_piles = Knots(start.with_rules(_WHOLE_PILES[0]), at_hand=False)
        for state in win.line:
            if not has_wrapped(here := packed(state)):
                continue
            assert not exact.drops(here) and not loose.drops(here), state
            if start.rules.groups != "pile":
                met["untied by moving a part"] += whole_piles.drops(here)
                continue
            met["wrapped"] += 1
            for pair in loose.unnamed_pairs(here):
                renamed = packed(state, [pair])
                assert not loose.drops(renamed), (state, pair)
                met["a knot if misnamed"] += exact.drops(renamed)
    assert min(met["wrapped"], met["a knot if misnamed"], met["untied by moving a part"]) >= 200


@pytest.mark.slow
@sweeps(1)
def test_a_plain_search_finds_no_win_from_a_knot(rng):
    met = Counter()
    for rules in _WHOLE_PILES * 12:
        here = packed(state := wrapped_position(rng, rules))
        exact, loose = (Knots(state, at_hand=free).drops(here) for free in (False, True))
        if exact or loose:
            assert unreduced_best(state)[0] < 52, state
            met.update({"exact": exact, "at hand": loose} if is_plainly_lost(state) else {})
    assert met["exact"] >= 20 and met["at hand"] >= 5


def words(count):
    return memoryview(bytearray(8 * count)).cast("Q")


def chain(start, rungs, *, slots=2048, uses_reach=True, hopes=None):
    """The finest of some levels, given from the coarsest as a kind and the options of a game."""
    encoding, level = Encoding(start), None
    for kind, options in rungs:
        game = pairs_game(encoding, kind, uses_reach=uses_reach, **options)
        table = game.new_table(words(packing.SLOT_WORDS * slots))
        level = Lookahead(game, table, hopes or words(512), 5000, level)
    return level


def is_lost(level, position):
    return level.reaches_goal(position, 5000) is False


def any_rungs(rng, start, kind):
    """Up to three levels. The finest is of that kind, and half the time deals every card."""
    talon = talon_size(start)
    sizes = sorted(rng.randint(0, talon) for _ in range(rng.randint(0, 2)))
    sizes.append(rng.choice((talon, rng.randint(max(sizes, default=0), talon))))
    twin_levels = len(sizes) if kind is TwinGame else rng.choice((0, rng.randrange(len(sizes))))
    switches = {"widens_safe": 0.8, "finds_knots": 0.8, "digs": 0.5, "stops_at_empty_reserve": 0.1}
    return [
        (
            TwinGame if at < twin_levels else LayoutGame,
            {"dealt": dealt} | {name: rng.random() < share for name, share in switches.items()},
        )
        for at, dealt in enumerate(sizes)
    ]


@pytest.mark.parametrize("kind", [TwinGame, LayoutGame])
@sweeps(1)
def test_looking_ahead_drops_no_position_along_a_win(kind, rng):
    """Its neighbours are asked first, so the tables hold lost positions much like it."""
    met = Counter()
    for win in narrow_wins(rng):
        start = win.line[0]
        if kind is LayoutGame and start.rules.groups != "pile":
            continue  # positions repeat there
        questions = [(packed(state), with_other_wastes(rng, state)) for state in win.line[:-1]]
        for _ in range(3):
            rungs = any_rungs(rng, start, kind)
            level = chain(start, rungs, uses_reach=rng.random() < 0.8)
            is_dropped = is_lost(level, packed(win.losing))
            met["dropped", "at hand" if level.game.free else "dealt"] += is_dropped
            for state, (here, neighbours) in zip(win.line, questions, strict=False):
                met["neighbours"] += sum(is_lost(level, other) for other in neighbours)
                assert not is_lost(level, here), (state, rungs)
            met["by a coarser level"] += bool(level.coarser and level.coarser.table.used)
    assert min(met["dropped", "at hand"], met["dropped", "dealt"], met["by a coarser level"]) >= 25
    assert met["neighbours"] >= 500


def with_other_wastes(rng, state):
    *sets, details = packed(state)
    sizes = rng.randint(0, talon_size(state)), talon_size(state)
    return [(*sets, packing.with_waste_size(details, size)) for size in sizes]


@pytest.mark.slow
@pytest.mark.parametrize("kind", [TwinGame, LayoutGame])
@sweeps(1)
def test_a_plain_search_finds_no_win_where_looking_ahead_finds_none(kind, rng):
    met = Counter()
    for win in narrow_wins(rng):
        state = win.losing
        if kind is TwinGame or state.rules.groups == "pile":
            level = chain(state, any_rungs(rng, state, kind))
            if is_lost(level, packed(state)):
                met["at hand" if level.game.free else "dealt"] += is_plainly_lost(state)
    assert min(met["dealt"], met["at hand"]) >= 8


@pytest.mark.parametrize("kind", [TwinGame, LayoutGame])
@sweeps(1)
def test_the_question_is_the_one_that_the_proved_checker_asks(kind, rng):
    """A game whose goal is one card is won at once, so its only hope is the question's hash."""
    changed = 0
    for rules in ORIGINAL_RULES * 2:
        start = state = deal(seed=rng.getrandbits(31), rules=rules)
        dealt = rng.choice((0, rng.randrange(34)))
        for _ in range(rng.randint(20, 80)):
            moves = state.legal_moves()
            placing = [move for move in moves if move.pile is not None]
            state = (
                state.apply(rng.choice(rng.choice((placing, moves)) or moves)) if moves else state
            )
        hopes = words(8)
        level = chain(
            start, [(kind, {"dealt": dealt, "goal": 1, "widens_safe": True})], hopes=hopes
        )
        *sets, details = packed(state)
        assert not is_lost(level, [*sets, details])

        checker = Explorer(one_set(start, level.game.reductions, dealt))
        rest = packing.crossed_pairs(details) | len(state.waste) << 32
        tableau, founded, bottoms, rest = checker.question((*sets, rest))
        suits = [[card_numbers(start.base)[c] for c in PACK if c.suit == suit] for suit in Suit]
        heights = sum(
            packing.one_card_up(suit) * (founded >> card & 1)
            for suit in Suit
            for card in suits[suit]
        )
        reserve = sum(not (tableau | founded) >> card & 1 for card in Encoding(start).reserve)
        details = heights + packing.details_of(rest % 2**32, 0, reserve, rest >> 32)
        assert set(hopes) == {0, mix(mix(tableau, founded) ^ bottoms, details) ^ 1}, (state, dealt)
        changed += tableau != sets[0]
    assert changed >= 40


@pytest.mark.parametrize("slots", [1000, 1 << 17], ids=["a full table", "no more patience"])
def test_a_question_that_is_given_up_is_not_taken_for_lost(slots):
    given_up = 0
    for row in known("solvitaire", "winnable"):
        hopes, here = words(512), packed(row.state)
        level = chain(row.state, [(TwinGame, {})], slots=slots, hopes=hopes)
        assert not is_lost(level, here), row
        if not any(hopes) and level.spent > 1:  # a win would have left its line there
            given_up += 1
            assert not is_lost(level, here), row
        if given_up == 3:
            break
    assert given_up == 3


def is_widened(state):
    encoding = Encoding(state)
    wide, narrow = (pairs_game(encoding, LayoutGame, widens_safe=wider) for wider in (True, False))
    return wide.settled(encoding.start(wide)) != narrow.settled(encoding.start(narrow))


@sweeps(1)
def test_the_wider_safe_move_spoils_no_position_along_a_win(rng):
    widened = 0
    for win in narrow_wins(rng):
        for state in [win.line[0], *filter(is_widened, win.line[1:20])]:
            for kind, dealt in product((LayoutGame, TwinGame), (34, talon_size(state) // 2)):
                with suppress(TooLarge):
                    assert not refutes(state, kind, budget=512, dealt=dealt, widens_safe=True), (
                        state
                    )
            widened += is_widened(state)
    assert widened >= 40


@sweeps(1)
def test_the_wider_safe_move_keeps_the_best_payout(rng):
    met = Counter()
    for rules in ORIGINAL_RULES * 20:
        state = position(rng, rules, rng.randint(12, 26), longest=rng.choice((1, 3)))
        if not is_widened(state):
            continue
        cards = played(state, unreduced_best(state)[1])[-1].foundation_cards
        with suppress(TooLarge):
            for kind, dealt in product((LayoutGame, TwinGame), (34, 0)):
                assert not refutes(state, kind, goal=cards, dealt=dealt, widens_safe=True), state
            if cards < 52 and refutes(state, LayoutGame, goal=cards + 1, widens_safe=True):
                assert most_cards_by_plain_search(state, _PLAIN_BUDGET) == cards, state
                met["payouts"] += 1
    assert met["payouts"] >= 8
