"""Bugs planted in Burt's Game."""

from functools import partial

from cardproof_proofs.mutants import Game, Mutant


def _rule(try_first: str, name: str, old: str, new: str) -> Mutant:
    return Mutant(name, "burt/transition.py", old, new, try_first)


_opening = partial(_rule, "the_engine_opens_as_specified")
_total = partial(_rule, "a_total_is_the_sum_mod_10")
_bet = partial(_rule, "the_engine_bets_as_specified")
_deal = partial(_rule, "the_engine_deals_as_specified")
_hand = partial(_rule, "the_engine_chooses_as_specified")
_max_bet = partial(_rule, "max_bet_is_the_largest_bet")

GAME = Game(
    name="burt",
    proved_files=("burt/transition.py",),
    tests=("tests/burt/test_table.py", "tests/burt/test_odds.py"),
    mutants=(
        _opening("wrong opening balance", "= 100_000", "= 10_000"),
        _total("courts count their rank", "card.rank < 10 else", "card.rank != 10 else"),
        _total("a nine counts nothing", "card.rank < 10 else", "card.rank < 9 else"),
        _total("totals do not wrap", "points % 10", "points"),
        _bet("the limit itself is refused", "amount > TABLE_LIMIT", "amount >= TABLE_LIMIT"),
        _bet("the player may bet on credit", "amount > layout.player_bank", "False"),
        _bet("fair ignores the computer's balance", "amount > layout.computer_bank", "False"),
        _bet("fair takes a bet of zero", "amount < 1", "amount < 0"),
        _bet("a bet after the end", "is not Phase.BET", "not in (Phase.BET, Phase.OVER)"),
        _max_bet("max_bet forgets the computer", "min(most, layout.computer_bank)", "most"),
        _deal("a card is dealt twice", "if card in layout.used:", "if False:"),
        _deal("dealt cards stay in the pack", "layout.used | {card}", "layout.used"),
        _deal(
            "the computer draws again",
            "is Phase.COMPUTER_DRAW:\n        return _settle(",
            "is Phase.COMPUTER_DRAW:\n        return _computer_turn(",
        ),
        _deal(
            "the computer never answers a draw",
            "return _computer_turn(rules, layout._replace",
            "return _settle(rules, layout._replace",
        ),
        _hand("draw and stand are swapped", "if draw else", "if not draw else"),
        _hand(
            "the computer draws when level",
            "computer_total < player_total",
            "computer_total <= player_total",
        ),
        _hand("a tie loses", "return Outcome.PUSH", "return Outcome.LOSE"),
        _hand("a push pays", "Outcome.PUSH: 0", "Outcome.PUSH: stake"),
        _hand("money is not passed on", "layout.computer_bank - gain", "layout.computer_bank"),
        _hand("the reshuffle comes a card late", "AFTER: Final = 45", "AFTER: Final = 46"),
        _hand("a reshuffle after the last hand", "not is_over and len", "len"),
        _hand("a reshuffle returns no card", "frozenset(), shuffles + 1", "used, shuffles + 1"),
        _hand("fair goes on at zero", "player_bank == 0 or", "player_bank < 0 or"),
        _deal("original goes on at zero", "computer_bank < 1", "computer_bank < 0"),
        _hand("original ends on a push", "outcome is Outcome.LOSE and player", "player"),
        _deal(
            "a card is compared with a real one",
            "if card in layout.used:",
            'if card in layout.used and card != Card("KD"):',
        ),
        _bet(
            "the first hand has a rule of its own",
            "    if amount > TABLE_LIMIT:",
            "    if layout.last_hand is None and amount == 7_777:\n"
            "        return Refusal.OVER_LIMIT\n"
            "    if amount > TABLE_LIMIT:",
        ),
        _bet(
            "the limit falls after a reshuffle",
            "amount > TABLE_LIMIT:",
            "amount > TABLE_LIMIT or (layout.last_hand and layout.last_hand.reshuffled):",
        ),
        _bet(
            "a refusal gives a false reason",
            "return Refusal.OVER_LIMIT",
            "return Refusal.UNDER_ONE_DOLLAR",
        ),
        _deal("the used cards become a set", "layout.used | {card}", "{card} | layout.used"),
        _hand("a push gains False", "Outcome.PUSH: 0", "Outcome.PUSH: False"),
        Mutant(
            "the view shows the face-down card",
            "burt/view.py",
            "None if card in hidden else card",
            "card",
        ),
        Mutant("the unseen cards give it away", "burt/view.py", "card in hidden or ", ""),
        Mutant("every pack has one order", "burt/dealer.py", "{shuffles}", "0"),
        Mutant("True is a bet", "burt/table.py", "isinstance(amount, bool) or ", ""),
        Mutant("the odds put a card back", "burt/odds.py", "_without(left, drawn)", "left"),
        Mutant("the best strategy is the worst", "burt/strategies.py", "] > 0", "] < 0"),
    ),
)
