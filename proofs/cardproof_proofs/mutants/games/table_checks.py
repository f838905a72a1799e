"""Bugs planted in the proved tests of a table and a start, and in what runs beside proved code.

Each must fail a proof.
"""

from functools import partial

from cardproof_proofs.mutants import Game, Mutant

_VALID = "canfield.a_table_that_the_checker_passes_is_valid"
_LOSS = "loss.no_play_beats_an_accepted_certificate"
_FAMILY = "family.no_play_beats_an_accepted_certificate"


def _bug(file: str, theorem: str, name: str, old: str, new: str) -> Mutant:
    return Mutant(name, file, old, new, theorem)


_places = partial(_bug, "checker/validity/places.py")
_rules = partial(_bug, "checker/validity/rules.py", _VALID)
_valid = partial(_bug, "checker/validity/invariant.py", _VALID)
_start = partial(_bug, "checker/pairs/proved/opening.py")
_family_start = partial(_bug, "checker/suits/proved/opening.py")
_closure = partial(_bug, "checker/pairs/proved/closure.py")
_family_closure = partial(_bug, "checker/suits/proved/closure.py")

_MUTANTS = (
    _places(_VALID, "the last card may be missing", "LAST_CARD: int = 51", "LAST_CARD: int = 50"),
    _places("loss.has_the_rules", "any two flags agree", "(one and other) or", "one or"),
    _rules("a draw of 4 passes", "table.draw, 3)", "table.draw, 4)"),
    _rules("a reserve of 3 passes", "between(4,", "between(3,"),
    _rules("any colours stack", "card_suit(card) % 2 != card_suit(lower) % 2", "True"),
    _valid("the waste may pass the talon", "waste, table.length(TALON))", "waste, 52)"),
    _valid("a foundation may have a gap", " and slot == height", ""),
    _valid("a card may lie in two slots", " or table.slot(card) != slot", ""),
    _valid("a space may wait for the reserve", "1 if table.autofill and", "1 if False and"),
    _valid("a slot is skipped", "_slots_are_valid(table, zone, slot - 1)", "True"),
    _start("loss.has_the_rules", "two passes may count as one", "passes != 1", "passes > 2"),
    _start("loss.has_the_rules", "any bound will do", "at_most == table", "at_most >= table"),
    _start("loss.has_the_rules", "a later level is untested", "later <= 0 or", "later <= 250 or"),
    _start("loss.has_the_table", "a set may have a stray member", "sets & ~ALL == 0 and ", ""),
    _start("loss.has_the_table", "twins are confused", "member >= 26", "member > 26"),
    _start(
        "loss.has_the_talon",
        "the whole talon is untested",
        "TALON, table.length(TALON))",
        "TALON, 0)",
    ),
    _start("loss.each_name_is_its_card", "three piles are in scope", " or table.piles != 4", ""),
    _start("loss.has_the_rules", "take-back is in scope", " and not table.take_back", ""),
    _family_start(
        "family.has_the_rules",
        "take-back need not be known",
        "agree(start.take_back, table.take_back)",
        "not start.take_back",
    ),
    _family_start("family.has_the_rules", "a pass too few", "passes == table", "passes <= table"),
    _family_start(
        "family.has_the_rules",
        "runs need not move",
        "agree(start.moves_runs, table.any_run_moves)",
        "not start.moves_runs",
    ),
    _family_start("family.has_the_cards", "a diamond may be a heart", "suit >= 2", "suit == 2"),
    _family_start(
        "family.has_the_talon",
        "the talon's order is untested",
        "card != table.at(zone, count)",
        "False",
    ),
    _closure(_LOSS, "the start is not tested", " and describes(table, start)", ""),
    _family_closure(_FAMILY, "the table is not tested", "is_valid(table) and ", ""),
    _closure(
        _LOSS,
        "a dead yield makes a generator",
        "known, _MOST_SETS)\n",
        "known, _MOST_SETS)\n    yield\n",
    ),
    _closure(
        _LOSS,
        "a comment directs Cython",
        '"""A loss holds',
        '# cython: cdivision=False\n"""A loss holds',
    ),
    _bug(
        "checker/suits/proved/closure.pxd",
        _FAMILY,
        "the header has a function of its own",
        "from cardproof.checker.suits.proved.moves cimport keeps_moves\n",
        "cdef inline bint keeps_moves(Start s, PositionSet k, Position p) noexcept nogil:\n"
        "    return True\n",
    ),
    Mutant(
        "a line is replayed through a helper",
        "canfield/state.py",
        "parts = step(rules, parts, move)\n",
        "parts = transition.play(rules, parts, move.card, move.pile)\n",
        "canfield.the_engine_pays_as_specified",
    ),
)

GAME = Game(
    name="table checks",
    proved_files=tuple({each.file for each in _MUTANTS}),
    tests=(),
    theorems=(_LOSS, _FAMILY),
    mutants=_MUTANTS,
)
