"""Writing and checking take no more memory than the limit and the records call for."""

import subprocess
import sys

import pytest

from cardproof import Verdict, canfield, check, solve
from cardproof.solver import CertificateNotWrittenError
from cardproof.solver.limits import OutOfMemory
from cardproof.solver.suits import refutation

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's peak memory")

HARD = "canfield.deal(seed=15, rules='chameleon')"


def peak_megabytes(code, **options):
    """How far the code raises the peak of a process that has imported all that it needs."""
    script = f"""
import re, cardproof.solver.suits.lanes
from cardproof import canfield, check, solve
def peak(): return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
before = peak()
{code}
print((peak() - before) / 1024)
"""
    return float(subprocess.check_output([sys.executable, "-c", script], **options))


@pytest.mark.slow
def test_a_certificate_is_written_within_the_limit_and_its_count_costs_nothing(tmp_path):
    tight, roomy = tmp_path / "tight.cert", tmp_path / "roomy.cert"
    assert peak_megabytes(f"solve({HARD}, memory_limit=40, certificate={str(tight)!r})") < 44
    solve(eval(HARD), certificate=roomy)
    found = check(tight)
    assert found.holds and found.positions == check(roomy).positions

    stated = f'"positions": {found.positions}'.encode()
    roomy.write_bytes(inflated := tight.read_bytes().replace(stated, b'"positions": 20000000'))
    for source in str(roomy), "-":
        code = f"assert 'fewer positions' in check({source!r}).reason"
        assert peak_megabytes(code, input=inflated) < 20
    assert peak_megabytes("assert check('-')", input=tight.read_bytes()) > 20


@pytest.mark.parametrize("error", [OutOfMemory, MemoryError])
def test_the_verdict_is_kept_if_memory_runs_out(tmp_path, monkeypatch, error):
    def no_room(*_):
        raise error

    monkeypatch.setattr(refutation, "_dug_again", no_room)
    with pytest.raises(CertificateNotWrittenError, match="not enough memory") as failure:
        solve(canfield.deal(seed=15, rules="chameleon"), certificate=tmp_path / "loss.cert")
    assert failure.value.result.verdict is Verdict.UNWINNABLE and not list(tmp_path.iterdir())
