"""Bugs planted in the solver's kernel. Each could give a false loss or too low a payout."""

from functools import partial

from cardproof_proofs.mutants import Game, Mutant

_TESTS = "tests/solver"


def _bug(module: str, test: str, name: str, old: str, new: str, *also: tuple[str, str]) -> Mutant:
    return Mutant(name, f"solver/kernel/{module}.py", old, new, f"{_TESTS}/{test}", also)


# A planted kernel runs uncompiled, so each bug names the one test to try first.
_LINES = "test_successors.py::test_the_kernel_keeps_to_the_engine_along_its_own_lines"
_MATCHED = "test_simulation.py::test_every_real_move_is_matched_once_free_cards_are_placed"
_PAYOUT = "test_relaxations.py::test_the_best_payout_is_never_refuted"
_FREE_TWINS = "test_relaxations.py::test_either_of_two_placed_free_twins_may_be_the_safe_one"
_TABLE = "test_table.py"
_WINS = "test_digging.py::test_no_position_along_a_replayed_win_is_dropped"
_RECALL = "test_digging.py::test_earlier_questions_do_not_change_an_answer"

_exact = partial(_bug, "games", _LINES)
_relaxed = partial(_bug, "games", _MATCHED)
_payout = partial(_bug, "games", _PAYOUT)
_table = partial(_bug, "table", _TABLE)
_digging = partial(_bug, "digging", _WINS)

GAME = Game(
    name="solver",
    proved_files=(),
    tests=(_TESTS,),
    mutants=(
        _exact("whole piles never move", "self._build(self.bottoms & fitting)", "pass"),
        _exact("no tableau card enters a space", "self._into_space(parts)", "pass"),
        _exact("the last card is out of reach", "depth == size\n", "False\n"),
        _exact("a redeal brings nothing into reach", "(redeals and depth % 3 == 0)", "False"),
        _exact("the waste is forgotten out of step", "or waste % 3 == 0 or", "or waste % 3 < 2 or"),
        _payout("one child up makes a card safe", "founded & founded >> 26", "pairs_of(founded)"),
        _payout("a base card is always safe", "BASES & ~buildable)", "BASES)"),
        _bug(
            "games",
            _FREE_TWINS,
            "a safe card's free twin stays placed",
            "tableau &= ~(twins(bit(card)) & self.free)",
            "pass",
        ),
        _relaxed(
            "the twin game has three piles", "count(starts) < PILES", "count(starts) < PILES - 1"
        ),
        _relaxed("the twin game never joins piles", "self._place(self.bottoms & fitting)", "pass"),
        _relaxed("no chain makes a space", "(pair | self.wanted_parents)", "pair"),
        _relaxed(
            "a chain has one card",
            "hand & both_twins(pair) & ~chain",
            "0 if chain else hand & both_twins(pair)",
        ),
        _relaxed(
            "a placed twin keeps its name",
            "free & (~tableau | twins(free & ~tableau))",
            "free & ~tableau",
        ),
        _payout("cards at hand do not pay", "while next_up(founded) & hand:", "while False:"),
        _table("the table ignores the layout", "crossed_pairs(details) | listed", "listed"),
        _table("the table ignores the bottoms", "listed << KEY_BOTTOMS", "word(0)"),
        _table(
            "the table ignores one foundation",
            "heights >> HEIGHT_BITS << CARDS",
            "(heights >> HEIGHT_BITS & 0xFF) << CARDS",
        ),
        _table("a larger waste reaches more", "_WHOLE_REACH - word(waste)", "word(waste)"),
        _table("the two remainders share a reach", "_HALF_BITS * word(waste % 3 - 1)", "0"),
        _digging("digging allows three piles", "piles < PILES or (", "piles < PILES - 1 or ("),
        _digging(
            "digging keeps the stock undealt", "range(stock, -1, -1)", "range(stock, stock - 1, -1)"
        ),
        _digging("digging needs the unsure cards", "~(hidden | unsure)", "~hidden"),
        _bug(
            "digging",
            _RECALL,
            "digging recalls other foundations",
            " and self.answers[slot] >> 1 == self.founded",
            "",
            ("mix(key, self.founded)", "mix(key, 0)"),
        ),
        _bug(
            "depth_first",
            _TABLE,
            "a growing stack loses a position",
            "for row in range(self.depth):",
            "for row in range(self.depth - 1):",
        ),
    ),
)
