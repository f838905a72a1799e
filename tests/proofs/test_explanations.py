"""A refinement theorem that fails in the kernel has claims that picture the failure."""

import pytest

from cardproof_proofs.burt.engine import engine as burt_engine
from cardproof_proofs.burt.following import _runs
from cardproof_proofs.canfield.engine import engine as canfield_engine
from cardproof_proofs.logic.claims import Status, theorem
from cardproof_proofs.running.discovery import select
from cardproof_proofs.running.prover import prove


@pytest.mark.parametrize(
    ("engine", "constant", "name", "row"),
    [
        (canfield_engine, "PAY_PER_CARD", "the_engine_pays_as_specified", "foundations"),
        (burt_engine, "TABLE_LIMIT", "the_engine_bets_as_specified", "action:   bet"),
    ],
)
def test_a_wrong_constant_is_shown_at_a_table(monkeypatch, engine, constant, name, row):
    monkeypatch.setitem(engine()._names, constant, 6)
    (explained,) = select([name])
    outcome = prove(theorem(lambda: explained.claims()))
    _runs.cache_clear()
    assert outcome.status is Status.REFUTED
    assert row in outcome.detail
