"""Random games under random rules, in which every implementation must agree at every step."""

from dataclasses import replace

import pytest
from hypothesis import event, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from cardproof import IllegalMoveError, testing
from cardproof.canfield.moves import DEAL, REDEAL, TO_FOUNDATION, TO_TABLEAU
from cardproof.canfield.scopes import readable_by_first_release
from cardproof.cards import PACK
from cardproof_proofs.canfield.bridge import spec_move, spec_rules, spec_table
from cardproof_spec.canfield import money
from cardproof_spec.canfield.moves import is_legal
from support.opinions import OPINIONS, engine_opinion, is_valid
from support.rule_sets import family_rules
from support.successors import assert_kernel_agrees


class CanfieldGame(RuleBasedStateMachine):
    starts = reached = None  # set by games_from
    state = compared = None

    @initialize(data=st.data())
    def start(self, data):
        self.state = data.draw(self.starts)

    @rule(data=st.data())
    def play_a_legal_move(self, data):
        if moves := self.state.legal_moves():
            self.play(data.draw(st.sampled_from(moves)))

    @rule(data=st.data())
    def try_any_move(self, data):
        state = self.state
        in_view = [*state.waste[-2:], *state.reserve[-2:], *sum(state.tableau, ())]
        card = data.draw(st.sampled_from(in_view or PACK) | testing.cards())
        move = data.draw(st.sampled_from([TO_FOUNDATION[card], *TO_TABLEAU[card], DEAL, REDEAL]))
        if is_legal(spec_rules(state.rules), spec_table(state), spec_move(move)):
            self.play(move)
        else:
            with pytest.raises(IllegalMoveError, match=f"^cannot play {move}: ."):
                state.apply(move)
            self.note("an illegal move")

    @rule()
    def play_greedily(self):
        """Uniform play shuffles piles to and fro, and seldom wins."""
        for move in self.state.legal_moves()[:1]:
            self.play(move)

    @invariant()
    def all_agree(self):
        state = self.state
        if state is self.compared:
            return
        self.compared, expected = state, engine_opinion(state)
        assert len(state.legal_moves()) == len(expected), "a move is listed twice"
        for name, opinion in OPINIONS.items():
            assert opinion(state) == expected, name
        if readable_by_first_release(state.rules):
            assert_kernel_agrees(state)
        table = spec_table(state)
        assert is_valid(spec_rules(state.rules), table)
        assert (state.is_won, state.net) == (money.is_won(table), money.net(table))

    def play(self, move):
        before, after = self.state, self.state.apply(move)
        self.state = after
        for name, happened in {
            "a redeal": move == REDEAL,
            "a space made": after.tableau.count(()) > before.tableau.count(()),
            "a space taken": after.tableau.count(()) < before.tableau.count(()),
            "an automatic fill": after.reserve != before.reserve
            and move.card not in before.reserve,
            "the reserve emptied": before.reserve and not after.reserve,
            "a pile longer than 13": max(map(len, after.tableau)) > 13,
            "a win": after.is_won,
        }.items():
            if happened:
                self.note(name)

    def note(self, name):
        event(name)
        self.reached.add(name)


def games_from(starts, *, must_reach):
    """A test case that also fails if no game reached one of these events."""
    reached = set()
    game = type("CanfieldGame", (CanfieldGame,), {"starts": starts, "reached": reached})

    class Games(game.TestCase):
        settings = settings(max_examples=settings().max_examples // 2, stateful_step_count=15)

        def tearDown(self):
            assert must_reach <= reached

    return Games


def rules_with(**fields):
    return family_rules.map(lambda rules: replace(rules, **fields))


TestDeals = games_from(testing.deals(rules=family_rules), must_reach={"an illegal move"})
TestSpaces = games_from(
    testing.states(rules=family_rules, min_cards_left=10, max_cards_left=24).filter(
        lambda state: () in state.tableau
    ),
    must_reach={"a space taken"},
)
TestLongPiles = games_from(
    testing.states(rules=rules_with(build_on_base=True), min_cards_left=40).filter(
        lambda state: max(map(len, state.tableau)) > 13
    ),
    must_reach={"a pile longer than 13"},
)
TestEndgames = games_from(
    testing.states(rules=family_rules, min_cards_left=2, max_cards_left=8),
    must_reach={"a space made", "a win"},
)
TestLastOfTheReserve = games_from(
    testing.states(rules=family_rules, min_cards_left=3, max_cards_left=8).filter(
        lambda s: len(s.reserve) == 1
    ),
    must_reach={"the reserve emptied"},
)
TestEndOfThePass = games_from(
    testing.states(rules=rules_with(passes=None), min_cards_left=8, max_cards_left=20).filter(
        lambda state: state.waste and not state.stock
    ),
    must_reach={"a redeal"},
)
