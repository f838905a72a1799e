"""Whole games on the public engine, in step with the spec."""

from itertools import compress

import pytest
from hypothesis import event, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from cardproof import IllegalBetError, IllegalMoveError, burt
from cardproof.cards import PACK
from cardproof_proofs.burt.bridge import RULES, agrees, perform
from cardproof_spec.burt import table as spec
from cardproof_spec.burt.cards import total
from cardproof_spec.burt.invariant import invariant
from cardproof_spec.burt.play import Step, may_bet

DRAW, STAND = spec.Action(spec.DRAW), spec.Action(spec.STAND)
SEEDS = st.integers(0, 10**6)


class Game(RuleBasedStateMachine):
    def __init__(self, rules, ending, reached):
        super().__init__()
        self.table, self.model = burt.new_table(rules), spec.Table()
        self.ending, self.reached = ending, reached

    def attempt(self, action):
        step, before = Step(RULES[self.table.rules], self.model, action), self.table
        if not step.is_legal:
            with pytest.raises(IllegalBetError if action.kind == spec.BET else IllegalMoveError):
                perform(before, action)
            self.note("refusal")
            return
        self.table, self.model = perform(before, action), step.after
        assert agrees(step, before._layout, self.table._layout)
        assert all(invariant(step.rules, self.model).values())
        self.check_public_face(step.rules)
        if step.reshuffles:
            self.note("reshuffle")
        if step.ends_game:
            self.note(f"last hand: {self.table.last_hand.outcome}")
        if min(self.model.player_bank, self.model.computer_bank) < 0:
            self.note("debt")

    def check_public_face(self, rules):
        table, model, view = self.table, self.model, self.table.view()
        money = (model.player_bank, model.computer_bank, model.stake)
        assert (table.player_bank, table.computer_bank, table.stake) == money
        assert (view.player_bank, view.computer_bank, view.stake) == money
        assert (table.needs_card, table.is_over) == (model.needs_card, model.phase == spec.OVER)
        assert set(table.pack) == set(PACK).difference(compress(PACK, model.used))
        assert view.player_total == total(model.player)
        hidden = table.computer_cards[:1] if model.phase in (spec.DEALING, spec.CHOOSING) else ()
        assert view.computer_cards == (None,) * len(hidden) + table.computer_cards[len(hidden) :]
        assert set(view.unseen) == {*table.pack, *hidden}
        if model.phase == spec.BETTING:
            assert may_bet(rules, model, table.max_bet)
            assert not may_bet(rules, model, table.max_bet + 1)

    def note(self, what):
        event(what)
        self.reached.add(what)

    def deal(self, seed):
        while self.table.needs_card:
            card = burt.Dealer(seed).next_card(self.table)
            self.attempt(spec.Action(spec.DEAL, PACK.index(card)))

    def steer(self, seed, stake):
        """Play a hand that goes the chosen way, trying other cards on the engine until one does."""
        for dealer in map(burt.Dealer, range(seed, seed + 30)):
            start = self.table.bet(min(stake, self.table.max_bet))
            end = dealer.serve(dealer.serve(start).choose(draw=dealer.seed % 2))
            if end.last_hand.outcome == self.ending:
                break
        self.play_a_hand(dealer.seed, dealer.seed % 2, stake)

    @initialize(seed=SEEDS, hands=st.integers(0, 9), stake=st.sampled_from([10_000, 9_999]))
    def start_late(self, seed, hands, stake):
        """Random play seldom breaks a bank, so games start and finish with a run of luck."""
        for _ in range(hands):
            self.steer(seed, stake)

    def teardown(self):
        self.play_a_hand(0, draw=False, stake=1)
        for seed in range(12):
            if not self.table.is_over:
                self.steer(seed, 10_000)

    @rule(seed=SEEDS, draw=st.booleans(), stake=st.just(10_000) | st.integers(1, 10_000))
    def play_a_hand(self, seed, draw, stake):
        """From wherever the hand stands, on to its end."""
        self.attempt(spec.Action(spec.BET, min(stake, self.table.max_bet)))
        self.deal(seed)
        self.attempt(DRAW if draw else STAND)
        self.deal(seed)

    @rule(data=st.data())
    def try_a_bet(self, data):
        edges = (0, 10_000, self.table.player_bank, self.table.computer_bank)
        near = [sign * edge + off for edge in edges for sign in (1, -1) for off in (-1, 0, 1)]
        self.attempt(spec.Action(spec.BET, data.draw(st.sampled_from(near) | st.integers())))

    @rule(card=st.integers(0, 51))
    def try_a_card(self, card):
        self.attempt(spec.Action(spec.DEAL, card))

    @rule(choice=st.sampled_from([DRAW, STAND]))
    def try_a_choice(self, choice):
        self.attempt(choice)


@pytest.mark.hypothesis
@pytest.mark.parametrize("ending", ["win", "lose"])
@pytest.mark.parametrize("rules", ["fair", "original"])
def test_whole_games_follow_the_spec(rules, ending):
    reached = set()
    run_state_machine_as_test(
        lambda: Game(rules, ending, reached),
        settings=settings(max_examples=settings().max_examples // 5, stateful_step_count=30),
    )
    assert reached >= {"refusal", "reshuffle", f"last hand: {ending}"}
