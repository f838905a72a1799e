"""Bugs planted in the code between a certificate and the proved checker. Each must fail a test."""

from functools import partial

from cardproof_proofs.mutants import Game, Mutant

_TESTS = "tests/certificates/test_table.py"


def _bug(module: str, name: str, old: str, new: str) -> Mutant:
    return Mutant(name, f"checker/{module}.py", old, new)


_start, _family_start = partial(_bug, "pairs/start"), partial(_bug, "suits/start")
_tabling, _table, _api = partial(_bug, "tabling"), partial(_bug, "table"), partial(_bug, "api")

GAME = Game(
    name="glue",
    proved_files=(),
    tests=(_TESTS,),
    mutants=(
        _start("2 to 9 passes are taken for one", "rules.passes != 1", "rules.passes is None"),
        _start("runs never move", 'rules.groups == "any"', "False"),
        _start("the waste is empty", "len(state.waste),", "0,"),
        _start("no card lies across", "low.suit // 2 != top.suit // 2", "False"),
        _family_start("a pass too few", "rules.passes or 1", "max(1, (rules.passes or 1) - 1)"),
        _family_start("the family's runs never move", 'rules.groups == "any"', "False"),
        _family_start("no redeal has been made", "state.redeals,", "0,"),
        _family_start("the stock is upside down", "state.stock[::-1]", "state.stock"),
        _tabling("the table has one pass", "rules.passes or 1", "1"),
        _tabling("the table has no base", "rules.fixed_base or 0", "0"),
        _table(
            "the stock is read back upside down", "talon[self.waste :][::-1]", "talon[self.waste :]"
        ),
        _bug("pairs/inputs", "a negative index wraps", "count if 0 <= count <= 13 else 0", "count"),
        _api("a payout's line is not replayed", "if claim.moves:", "if False:"),
        _api(
            "a family payout's line is not replayed",
            "if claim.moves:",
            "if claim.moves and claim.games is Games.PAIRS:",
        ),
        _api("a loss may allow a win", "table.at_most >= PACK_SIZE", "table.at_most > PACK_SIZE"),
        _api("any true answer will do", "sets[0]) is not True", "sets[0]) in (False, None)"),
        _api("the table is not read back", "state=table.as_state(), ", ""),
        _api("the bound is not read back", ", at_most=table.at_most", ""),
    ),
)
