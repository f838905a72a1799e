"""Bugs planted in the family's proved checker. Each must fail a proof."""

from functools import partial

from cardproof_proofs.mutants import Game, Mutant

_MODULES = ("cards", "closure", "digging", "lookup", "moves", "piles", "talon", "twins")
_THEOREM = "no_play_beats_an_accepted_certificate"


def _bug(module: str, theorem: str, name: str, old: str, new: str) -> Mutant:
    return Mutant(name, f"checker/suits/proved/{module}.py", old, new, f"family.{theorem}")


_found = partial(_bug, "lookup", "a_look_up_finds_a_closed_record")
_card = partial(_bug, "moves", "the_moved_card_is_tried")
_move = partial(_bug, "moves", "the_move_is_tried")
_result = partial(_bug, "moves", "the_result_stands_for_the_next_table")
_room = partial(_bug, "piles", "counting_finds_every_top_and_space")
_twins = partial(_bug, "twins", "counting_twins_finds_every_top_and_space")
_fewest = partial(_bug, "piles", "no_tableau_has_fewer_piles")
_dug = partial(_bug, "digging", "digging_drops_no_win")

GAME = Game(
    name="family checker",
    proved_files=tuple(f"checker/suits/proved/{module}.py" for module in _MODULES),
    tests=(),
    theorems=(f"family.{_THEOREM}",),
    mutants=(
        _bug("closure", "every_record_is_closed", "slot 0 is skipped", "0, known.s", "1, known.s"),
        _bug(
            "closure", _THEOREM, "a card too many", "up > start.at_most", "up > start.at_most + 1"
        ),
        _bug("closure", _THEOREM, "digging bounds a payout", "at_most >= 51", "at_most >= 0"),
        _found("layouts are confused", "found.low != here.low or ", ""),
        _found("any kind of record will do", "found.kind != kind or ", ""),
        _bug(
            "talon",
            "an_unseen_move_changes_no_record",
            "draw 1 skips cards",
            "start.draw == 1 or ",
            "",
        ),
        _bug(
            "talon",
            "the_moved_card_is_tried",
            "a later pass covers an earlier one",
            "later_redeals < redeals:",
            "later_redeals < 0:",
        ),
        _card("the last pass is left out", "redeals < start.passes", "redeals + 1 < start.passes"),
        _card("the last king never moves", "here, 51)", "here, 50)"),
        _card("take-back is left out", " or _may_come_back(start, here, card)", ""),
        _card("take-back leaves out a full suit", "& ~start.bases, above(card))", ", above(card))"),
        _result("take-back leaves the card up", "taken.founded & ~moved", "taken.founded"),
        _result("take-back keeps the count", " - (1 if has(taken.founded, card) else 0)", ""),
        _bug(
            "digging", "a_dropped_record_is_covered", "take-back is dug", "start.take_back or ", ""
        ),
        _bug("talon", "an_unseen_move_changes_no_record", "a draw of 2 turns four", "% 2", "% 4"),
        _move("no run moves", "start.moves_runs or (", "("),
        _move("no part goes into a space", "return start.tableau_to_space or ", "return "),
        _move("any suit means alternate", "return not start.alternates or ", "return "),
        _move("no base card is built on", " and not start.build_on_base", ""),
        _move("a base card never goes up", "has(start.bases, card) or ", ""),
        _result("a space is always filled", "if start.autofill and taken", "if taken"),
        _result("a diamond is taken for a spade", "suit == 1 or suit == 3", "suit == 1"),
        _bug(
            "piles",
            "no_top_is_taken_for_covered",
            "a bottom covers a card",
            "has(here.tableau & ~here.bottoms, card)",
            "has(here.tableau, card)",
        ),
        _room("a space is overlooked", "48) < start.most_piles", "48) + 1 < start.most_piles"),
        _room("a bottom takes room", "here.tableau & ~here.bottoms, below", "here.tableau, below"),
        _twins("twins overlook a space", "48) < start.most_piles", "48) + 1 < start.most_piles"),
        _twins("a twin bottom takes room", "here.tableau & ~here.bottoms, b", "here.tableau, b"),
        _twins("a parent has its child's colour", "above(row), 1 - colour", "above(row), colour"),
        _move("colours count under any rules", "TWINS and start.alternates", "TWINS"),
        _move("a card is built on its own colour", "1 - colour_of(card)", "colour_of(card)"),
        _fewest("a top ends two piles", "new - (1 if row == top", "new - (2 if row == top"),
        _fewest("no pile comes round", "row, _most_built(barred, top, row), 13", "row, 0, 13"),
        _bug("cards", "digging_drops_no_win", "a base card is blocked", " & ~start.bases", ""),
        _bug(
            "digging",
            "a_dropped_record_is_covered",
            "it digs before the last pass",
            "here.redeals + 1 <",
            "here.redeals + 2 <",
        ),
        _dug("the stock is never dealt", "founded, hidden, stock)", "founded, hidden | stock, 0)"),
        _dug("an unsure card is needed", "~(hidden | unsure)", "~hidden"),
        _dug("an empty waste is buried", "return top >= 0", "return True"),
    ),
)
