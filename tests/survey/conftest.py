import subprocess

import pytest


@pytest.fixture
def db(tmp_path):
    return tmp_path / "survey.db"


@pytest.fixture
def start():
    """Starts processes, and ends those that a test leaves running."""
    started = []

    def start_process(words, **options):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen(words, **streams | options))
        return started[-1]

    yield start_process
    for process in started:
        with process:
            process.kill()
