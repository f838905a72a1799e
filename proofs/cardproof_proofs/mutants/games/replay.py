"""Bugs planted in the replay of a line. One in its proved code must fail a proof."""

from functools import partial

from cardproof_proofs.mutants import Game, Mutant

_PROVED = "checker/line/proved/replay.py"


def _bug(file: str, name: str, old: str, new: str) -> Mutant:
    return Mutant(name, file, old, new)


_proved, _line = partial(_bug, _PROVED), partial(_bug, "checker/line/inputs.py")

GAME = Game(
    name="replay",
    proved_files=(_PROVED,),
    tests=("tests/certificates/test_replay.py",),
    theorems=("canfield.an_accepted_line_is_legal_to_its_end",),
    mutants=(
        _proved("the table is not tested", "is_valid(table)\n        and ", ""),
        _proved("the last move is not tested", "0, line.moves)", "0, line.moves - 1)"),
        _proved("fewer cards will do", "== line.cards_up", "<= line.cards_up"),
        _proved("the first waste is believed", "WASTE) == table.waste", "WASTE) >= 0"),
        _proved("an empty stock deals", "stock > 0 and _only", "_only"),
        _proved("a pass too many", "redeals >= table.passes", "redeals > table.passes"),
        _proved("a redeal comes early", "stock == 0 and waste > 0", "waste > 0"),
        _proved("any waste card plays", "% 64 + 1 == noted(", "% 64 + 1 <= noted("),
        _proved("a foundation may have a gap", "height == end(", "height >= end("),
        _proved("any run moves", "or table.any_run_moves", "or table.top_card_moves"),
        _proved("take-back is always allowed", "table.take_back and ", ""),
        _proved("take-back takes a base card", " and place % 64 != 0 and _is", " and _is"),
        _proved("take-back takes a covered card", "!= 0 and _is_on_top(line, time, place)", "!= 0"),
        _proved("a space takes any card", "table.tableau_to_space and ", ""),
        _proved("a buried card is built on", "under) + 1 == end(", "under) + 1 <= end("),
        _proved("a space always fills", "table.autofill and is_pile", "is_pile"),
        _proved("the talon does not close up", "else place - count", "else place"),
        _line("the piles are misnumbered", "2 + pile", "2 + pile % 3"),
        _line("a redeal is a deal", '"redeal": 1', '"redeal": 0'),
        _bug(
            "solver/api.py", "no line is replayed", "if replays(state, moves, cards):", "if True:"
        ),
    ),
)
