import gc
import os
import shutil
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

# A shell's background job ignores Ctrl-C, and `nohup` a hang-up. So would the commands that the
# tests send those to, since an ignored signal is inherited and a handled one is not.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda number, frame: None)

# Without a cache, each of the hundreds of commands that the tests start would compile the source.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

if sys.platform == "win32":  # these need POSIX signals, limits, terminals or device files
    collect_ignore = [
        "benchmarks",
        "manual",
        *(f"cli/test_{name}.py" for name in ("outputs", "process", "streams")),
        "play/test_play_command.py",
        *(
            f"survey/test_{name}.py"
            for name in ("certify", "cluster", "command", "files", "machine")
        ),
    ]

_UNTIMED = {"deadline": None, "suppress_health_check": [HealthCheck.too_slow]}

settings.register_profile("quick", max_examples=50, derandomize=True, **_UNTIMED)
settings.register_profile("soak", max_examples=2000, derandomize=False, print_blob=True, **_UNTIMED)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(autouse=True)
def _saves_go_to_a_folder_of_the_test(monkeypatch, tmp_path_factory, request):
    name = f"saves-{hash(request.node.nodeid):x}"
    monkeypatch.setenv("CARDPROOF_DATA_DIR", str(tmp_path_factory.getbasetemp() / name))


def _browser_program(*names):
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None and not os.environ.get("CI"):
        pytest.skip(f"{names[0]} is not installed, so nothing is tested in it")
    assert program, f"CI must have {names[0]}"
    return program


@pytest.fixture(scope="module")
def browser():
    """For one module only, since Playwright holds the event loop that other tests need."""
    from playwright.sync_api import sync_playwright

    program = _browser_program("chromium", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def firefox(tmp_path):
    from support.firefox import started

    (profile := tmp_path / "profile").mkdir()
    with started(_browser_program("firefox", "firefox-esr"), profile) as driver:
        yield driver


def pytest_runtest_setup(item):
    if item.get_closest_marker("soak") and os.environ.get("HYPOTHESIS_PROFILE") != "soak":
        pytest.skip("`make soak` runs it")


def pytest_collection_finish():
    gc.freeze()  # or each full collection would walk through every test and library again
