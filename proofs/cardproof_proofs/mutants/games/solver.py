"""Bugs planted in the solver's kernel. Each could give a false loss or too low a payout."""

from functools import partial

from cardproof_proofs.mutants import Game, Mutant

_TESTS = "tests/solver"


def _bug(module: str, test: str, name: str, old: str, new: str, *also: tuple[str, str]) -> Mutant:
    file = f"solver/{module}.py" if "/" in module else f"solver/pairs/{module}.py"
    return Mutant(name, file, old, new, test if "/" in test else f"{_TESTS}/{test}", also)


# A planted kernel runs uncompiled, so each bug names the one test to try first.
_LINES = "test_successors.py::test_the_kernel_keeps_to_the_engine_along_its_own_lines"
_MATCHED = "test_simulation.py::test_every_real_move_is_matched_once_free_cards_are_placed"
_PAYOUT = "test_relaxations.py::test_the_best_payout_is_never_refuted"
_FREE_TWINS = "test_relaxations.py::test_either_of_two_placed_free_twins_may_be_the_safe_one"
_TABLE = "test_table.py"
_WINS = "test_digging.py::test_no_position_along_a_replayed_win_is_dropped"
_RECALL = "test_digging.py::test_earlier_questions_do_not_change_an_answer"
_KNOTS = "test_reductions.py::test_no_position_along_a_win_has_a_knot_however_free_twins_are_named"
_AHEAD = "test_reductions.py::test_looking_ahead_drops_no_position_along_a_win"
_GIVEN_UP = "test_reductions.py::test_a_question_that_is_given_up_is_not_taken_for_lost"
_WIDER = "test_reductions.py::test_the_wider_safe_move_spoils_no_position_along_a_win"
_WIDER_PAYOUT = "test_reductions.py::test_the_wider_safe_move_keeps_the_best_payout"
_ASKED = "test_reductions.py::test_the_question_is_the_one_that_the_proved_checker_asks"
_SETS = "test_several_sets.py"
_CHECKERS = (
    "tests/certificates/test_games.py::"
    "test_each_game_of_the_kernel_has_exactly_the_checkers_positions"
)
_SUITS_MOVES = "test_suits_games.py::test_the_exact_game_has_the_engines_moves"
_COUNTED = "test_suits_games.py::test_counting_and_digging_refute_no_position_on_the_way_to_a_win"
_NEEDS_TAKE_BACK = "test_take_back.py::test_a_position_that_needs_it_is_won"

_exact = partial(_bug, "games", _LINES)
_relaxed = partial(_bug, "games", _MATCHED)
_payout = partial(_bug, "games", _PAYOUT)
_table = partial(_bug, "table", _TABLE)
_digging = partial(_bug, "digging", _WINS)
_knots = partial(_bug, "games", _KNOTS)
_question = partial(_bug, "games", _AHEAD)
_asked = partial(_bug, "games", _ASKED)


def _bit_rule(name: str, *, old: str, new: str, try_first: str) -> Mutant:
    return Mutant(name, "solver/pairs/games.py", old, new, try_first)


GAME = Game(
    name="solver",
    proved_files=(),
    tests=(_TESTS,),
    mutants=(
        _exact("whole piles never move", "self._build(self.bottoms & fitting)", "pass"),
        _exact("no tableau card enters a space", "self._into_space(parts)", "pass"),
        _exact("the last card is out of reach", " | bit(size)) >> 1", ") >> 1"),
        _exact("a redeal brings nothing into reach", ">> 1 | after_redeal", ">> 1"),
        _exact("the waste is forgotten out of step", "= in_step | bit(", "= in_step * 3 | bit("),
        _payout("one child up makes a card safe", "gone & gone >> 26", "pairs_of(gone)"),
        _payout("a base card is always safe", "BASES & ~buildable\n", "BASES\n"),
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
        _bug("games", _CHECKERS, "no chain makes a space", "(pair | self.wanted_parents)", "pair"),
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
        _payout(
            "cards at hand do not pay",
            "count(risen(founded, self._in_hand(tableau, founded)))",
            "count(founded)",
        ),
        _relaxed("no chain has two pairs", "more = children(more & self.buildable)", "more = 0"),
        _relaxed(
            "a dealt card never follows a run", "fitting | self.due", "fitting | next_up(founded)"
        ),
        _bug(
            "suits/games",
            _COUNTED,
            "twins have no spaces",
            "(counts))) < self.piles",
            "(counts))) < 0",
        ),
        _table("the table ignores the layout", "crossed_pairs(details) | listed", "listed"),
        _table("the table ignores the bottoms", "listed << KEY_BOTTOMS", "word(0)"),
        _table(
            "the table ignores one foundation",
            "heights >> HEIGHT_BITS << CARDS",
            "(heights >> HEIGHT_BITS & 0xFF) << CARDS",
        ),
        _table("a larger waste reaches more", "WHOLE_REACH - word(waste)", "word(waste)"),
        _table("the two remainders share a reach", "HALF_BITS * word(waste % 3 - 1)", "0"),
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
            "search/depth_first",
            _TABLE,
            "a growing stack loses a position",
            "for row in range(self.depth):",
            "for row in range(self.depth - 1):",
        ),
        _knots("a knot's free twins are named", "unnamed & twins(unnamed))", "0)"),
        _knots("a free twin alone blocks its suit", " & (~unnamed | twins(tableau)))", ")"),
        _knots(
            "a free twin is blocked by one name", "blocked &= ~unnamed | twins(blocked)", "pass"
        ),
        _knots("a knot's suits wrap round", "successors(cards & ~HIGHEST)", "successors(cards)"),
        _knots("a knot ignores crossed pairs", "~bottoms, crossed))", "~bottoms, 0))"),
        _knots("a knot is sought for one round", "if kept == tableau:", "if True:"),
        Mutant(
            "knots count where a top card can move",
            "solver/pairs/encoding.py",
            "    if Reduction.SAFE_MOVES not in used:",
            '    if Reduction.KNOTS in wanted and rules.groups != "any" and not is_twin_game:\n'
            "        used.add(Reduction.KNOTS)\n    if Reduction.SAFE_MOVES not in used:",
            f"{_TESTS}/{_KNOTS}",
        ),
        _asked(
            "a question strips a covered card",
            "~bottoms & ~covered(tableau & ~bottoms, crossed)",
            "~bottoms",
        ),
        _asked("a twin question strips a covered card", " & both_twins(room)", ""),
        _asked(
            "a question renames twins without their children",
            "details, crossed ^ pairs ^ children(pairs))",
            "details, crossed ^ pairs)",
        ),
        _asked(
            "a question's waste reaches into the free cards",
            "min(waste_size(details), count(self.dealt & ~(tableau | founded)))",
            "waste_size(details)",
        ),
        _question("a question forgets the waste", "without_move(details), waste))", "details, 0))"),
        _bug(
            "table",
            _AHEAD,
            "a lost position stands for any waste",
            " and self._joined(self.reaches[index], known) == known",
            "",
        ),
        _bug(
            "search/lookahead",
            _AHEAD,
            "a position known to win is skipped",
            "== hope:\n                return True",
            "== hope:\n                return False",
        ),
        _bug(
            "search/lookahead",
            _GIVEN_UP,
            "a question given up is stored as lost",
            "LOOKAHEAD_DEPTH:\n                return _GIVEN_UP",
            "LOOKAHEAD_DEPTH:\n                self.stack[row][0] = marked(a)\n"
            "                continue",
        ),
        _bug(
            "search/lookahead",
            _GIVEN_UP,
            "a full table answers lost",
            "room:\n                    return _GIVEN_UP",
            "room:\n                    return _LOST",
        ),
        _bug(
            "games",
            _WIDER,
            "one spare child makes a card safe",
            "unneeded(founded | more,",
            "unneeded(founded | more | twins(more),",
        ),
        _bug(
            "games",
            _WIDER_PAYOUT,
            "a child that could go up is spare",
            "unneeded(founded | more,",
            "unneeded(founded | next_up(founded),",
        ),
        _bit_rule(
            "a suit's order is followed for eight ranks",
            old="    cards |= (cards & BASES * 0x1F) << 8\n",
            new="",
            try_first="solver.higher_in_suit_is_going_up_later",
        ),
        _bit_rule(
            "a base card is unneeded once its children are gone",
            old="gone >> 26)) & ~BASES",
            new="gone >> 26))",
            try_first="solver.unneeded_cards_have_no_child_left",
        ),
        _bug(
            "suits/games",
            _SUITS_MOVES,
            "only the base's children are wanted",
            "rank_down(ranks_of(self.tops) * BASES)",
            "rank_down(BASES)",
        ),
        _bug(
            "suits/games",
            _SUITS_MOVES,
            "a card that can only go up is not wanted",
            "placeable | self.rising",
            "placeable",
        ),
        _bug(
            "suits/games",
            _SUITS_MOVES,
            "take-back is left out of the exact game",
            "SPACE)\n        self._take_back_cards()",
            "SPACE)",
        ),
        _bug(
            "suits/games",
            _NEEDS_TAKE_BACK,
            "take-back is left out of the counted game",
            "placeable)\n        self._take_back_cards()",
            "placeable)",
        ),
        Mutant(
            "take-back trusts the fast games' loss",
            "solver/api.py",
            "if takes_back and portfolio.refutation is not None:",
            "if False:",
            f"{_TESTS}/{_NEEDS_TAKE_BACK}",
        ),
        _bug(
            "suits/games",
            _COUNTED,
            "the counted game has no spaces",
            "piles_needed(tableau) < self.piles",
            "False",
        ),
        Mutant(
            "a certificate leaves out its coarser levels",
            "solver/evidence.py",
            "level = level.coarser",
            "level = None",
            f"{_TESTS}/{_SETS}",
        ),
    ),
)
