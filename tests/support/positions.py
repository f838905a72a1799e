"""Random positions that are hard to play, and small enough to search to the end."""

from random import Random

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from cardproof.canfield import State
from cardproof.canfield.reasons import foundation_card
from cardproof.canfield.rules import counts_passes
from cardproof.canfield.transition import stacks, stock_size
from cardproof.cards import PACK, Rank, Suit


def sweeps(quick):
    """Run a test that takes `rng` that many times, or more in step with Hypothesis's profile.

    Hypothesis picks only the seed: its own choices favour orderly positions, which are won at once.
    """
    examples = max(1, quick * settings().max_examples // settings.get_profile("quick").max_examples)
    unshrunk = settings(max_examples=examples, phases=[Phase.reuse, Phase.generate])
    return lambda test: unshrunk(given(rng=st.integers(0, 2**32).map(Random))(test))


def position(rng, rules, cards_left, *, longest=1):
    """A position with a full reserve where it can have one. One pile tries to be `longest`."""
    base, heights = rng.choice(list(Rank)), [0] * len(Suit)
    if rules.fixed_base is not None:
        base, heights = rules.fixed_base, [1] * len(Suit)
    pace = [rng.random() + 0.05 for _ in Suit]
    for _ in range(len(PACK) - cards_left - sum(heights)):
        open_suits = [suit for suit in Suit if heights[suit] < len(Rank)]
        heights[rng.choices(open_suits, [pace[suit] for suit in open_suits])[0]] += 1
    foundations = [
        [foundation_card(base, suit, up) for up in range(heights[suit])] for suit in Suit
    ]
    pool = [card for card in PACK if card not in foundations[card.suit]]
    rng.shuffle(pool)
    lengths = [longest, *(rng.choice((1, 1, 1, 2, 3)) for _ in range(rules.piles - 1))]
    tableau = [_run(rules, base, pool, length) for length in lengths]
    size = rng.choice((rules.reserve_size, 2 * len(pool) // 3, rng.randint(0, rules.reserve_size)))
    size = max(min(size, rules.reserve_size), len(pool) - stock_size(rules))
    reserve, talon = pool[:size], pool[size:]
    turned = rng.choice((0, rng.randint(0, len(talon))))
    return State(
        foundations=foundations,
        tableau=tableau,
        reserve=reserve,
        waste=talon[:turned],
        stock=talon[turned:],
        redeals=rng.randrange(rules.passes) if counts_passes(rules) else 0,
        rules=rules,
    )


def any_position(rng, rules):
    """Early or late, with short piles or with one as long as the cards allow."""
    if rng.random() < 0.25:
        return position(rng, rules, rng.randint(44, 51), longest=rng.randint(10, 45))
    return position(rng, rules, rng.randint(14, 51), longest=rng.choice((1, 1, 2, 4, 8)))


def _run(rules, base, pool, longest):
    pile = []
    while len(pile) < longest:
        fitting = [card for card in pool if not pile or stacks(rules, base, card, pile[-1])]
        if not fitting:
            break
        pool.remove(fitting[0])
        pile.append(fitting[0])
    return pile


NEEDS_TAKE_BACK = State(
    foundations=[
        "AC 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC",
        "AH 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH",
        "AS 2S 3S 4S 5S",
        "AD 2D 3D 4D 5D 6D 7D 8D 9D TD",
    ],
    tableau=["KD", "TS", "JS", "9S"],
    reserve="JD 8S KC 6S KS",
    stock="7S",
    waste="QD QS",
    rules="aisleriot",
)
"""It is won by `TD>T3`, and lost if no card comes back."""
