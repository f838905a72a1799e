import json

import pytest

from cardproof.webapp.job import Job
from cardproof.webapp.replies import Engine


@pytest.fixture
def ask(tmp_path):
    """As the worker asks. With `anew`, of an engine that remembers nothing."""
    engine, job = Engine(), Job(tmp_path / "in", tmp_path / "out", lambda words, share: None)

    def asked(task, *, file=b"", anew=False, **request):
        job.received.write_bytes(file)
        line = json.dumps({"do": task, **request})
        answer = json.loads((Engine() if anew else engine).reply(line, job))
        assert "went wrong in the engine" not in answer.get("error", "")
        return answer

    return asked
