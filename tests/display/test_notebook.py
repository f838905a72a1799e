"""What `print` and notebooks show."""

import re
from xml.etree import ElementTree

from hypothesis import given

from cardproof import burt, canfield, solve, testing


def ranks_shown(svg):
    texts = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return sorted(text.text for text in texts if text.get("font-weight") == "bold")[::2]


def ranks_of(cards):
    return sorted(str(card)[0].replace("T", "10") for card in cards)


@given(testing.states(rules=testing.rules(family=True)))
def test_a_printed_state_reads_back_and_its_picture_shows_the_cards_in_view(state):
    assert canfield.loads(str(state), rules=state.rules) == state
    tops = [pile[-1] for pile in (*state.foundations, state.waste) if pile]
    assert ranks_shown(state._repr_svg_()) == ranks_of(
        [*tops, *state.reserve, *sum(state.tableau, ())]
    )


def test_a_view_shows_nothing_hidden():
    view = canfield.View.of(canfield.deal(seed=3))
    assert str(view).count("??") == 46
    assert not any(
        str(card) in shown
        for card in view.unseen
        for shown in (str(view), view._repr_svg_().partition("<defs>")[0])
    )
    assert len(ranks_shown(view._repr_svg_())) == 6


def test_a_burt_table_keeps_its_face_down_card():
    table = burt.Dealer(1).serve(burt.new_table().bet(50))
    hidden, *shown = (*table.computer_cards, *table.player_cards)
    assert str(table) == str(table.view()) and str(hidden) not in str(table)
    assert all(str(card) in str(table) for card in shown) and "stake $50" in str(table)
    assert ranks_shown(table._repr_svg_()) == ranks_of(shown)
    assert ranks_shown(burt.new_table()._repr_svg_()) == []


def test_a_result_shows_as_one_line():
    result = solve(canfield.deal(seed=2))
    assert (
        str(result).startswith("winnable")
        and "net +$450" in str(result)
        and len(repr(result)) < 120
    )
    html = ElementTree.fromstring(result._repr_html_())
    assert html.find("details/code").text.endswith(str(result.moves[-1]))


def test_a_picture_has_the_piles_and_the_pass_of_its_rules():
    def captions(rules):
        return re.findall(r">([^<]+)</text>", canfield.deal(seed=1, rules=rules)._repr_svg_())

    assert {"T3", "T4", "Pass"}.intersection(captions("chameleon")) == {"T3"}
    assert {"T4", "Pass", "1 of 3"} <= set(captions("storehouse"))
