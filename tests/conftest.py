import os
import signal
import sys

from hypothesis import HealthCheck, settings

# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

if sys.platform == "win32":  # these need POSIX signals, limits, terminals or device files
    collect_ignore = [
        "benchmarks",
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
