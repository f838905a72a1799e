"""A link names one game, in every release."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardproof import CardproofError, canfield
from cardproof.canfield.rules import rules_from_fields
from cardproof.playing.canfield.origin import Deal
from cardproof.webapp.links import game_in, link_to, own_deal
from support.positions import any_position, sweeps
from support.rule_sets import any_rules

LINKS = json.loads((Path(__file__).parents[1] / "data" / "web-links-v1.json").read_text())


@pytest.mark.parametrize("stored", LINKS, ids=lambda stored: stored["link"][:40])
def test_a_link_of_version_1_opens(stored):
    rules = rules_from_fields(stored["rules"])
    assert game_in(stored["link"]).state == canfield.loads(json.dumps(stored["ends"]), rules=rules)


@sweeps(50)
def test_any_game_reads_back_from_its_link(rng):
    rules = any_rules(rng)
    deals = Deal.of_seed(7, rules), Deal.of_pysol("ms7", rules), own_deal(any_position(rng, rules))
    for deal in deals:
        state, moves = deal.start, []
        while len(moves) < 20 and state.legal_moves():
            moves.append(rng.choice(state.legal_moves()))
            state = state.apply(moves[-1])
        game = game_in(link_to(deal, moves))
        assert (game.deal, list(game.moves)) == (deal, moves)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("rules=antic", "must name one deal"),
        ("seed=1&pysol=1", "must name one deal"),
        ("seed=1&waste=7H", "must name one deal"),
        ("seed=1&seed=2", "twice"),
        ("seed=4294967296", "from 0 to 4294967295"),
        ("seed=1&jokers=2", "unknown part 'jokers'"),
        ("seed=1&draw=7", "draw cannot be '7'"),
        ("seed=1&rules=klondike", "unknown rules"),
        ("v=2&seed=1&anything=else", "newer cardproof"),
        ("seed=1&moves=r", "illegal move"),
        ("seed=1&moves=dd7H", "move 3"),
        ("tableau=7H.7H..&foundations=JD", "7H"),
        ("seed=1&moves=" + "d" * 20_000, "limit of 20,000"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_link_is_refused_by_its_cause(link, cause):
    with pytest.raises(CardproofError, match=cause):
        game_in(link)


@given(st.sampled_from([stored["link"] for stored in LINKS]), st.data())
def test_a_damaged_link_is_a_game_or_a_refusal(link, data):
    start, end = sorted(data.draw(st.integers(0, len(link))) for _ in range(2))
    with suppress(CardproofError):
        game = game_in(link[:start] + data.draw(st.text(max_size=3)) + link[end:])
        assert game_in(link_to(game.deal, game.moves)) == game
