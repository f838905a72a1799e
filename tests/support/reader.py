"""Does what a page of the manual says, in the current folder."""

import doctest
import os
import re
import shlex
import signal
import socket
import subprocess
import sysconfig
import tomllib
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from support.manual import ROOT
from support.terminal import in_terminal

_SCRIPTS = sysconfig.get_path("scripts")
_FEW_DEALS = 3
_LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
_TYPED = re.compile("«(.*?)»")
_BACK_TO_THE_SHELL = "\x1b[?1049l"  # a terminal leaves its full-screen mode

# Most targets would build or test the project, which is what is running this.
_PRELUDE = f"""
set -eo pipefail
unset MAKEFLAGS ARGS
make() {{
  case $1 in
    solve | bench | prove) options=(--old-file .venv/.kernel BIN={shlex.quote(_SCRIPTS)}) ;;
    *) options=(--dry-run HAS_NODE=yes) ;;
  esac
  command make --silent --directory {shlex.quote(str(ROOT))} "${{options[@]}}" "$@"
}}
"""


def follow(block):
    if block.title:
        Path(block.title).write_text(block.code, encoding="utf-8")
    elif block.language == "python":
        _succeed(f"python -W error -c {shlex.quote(block.code)}")
    elif block.language == "sh":
        _succeed(_on_a_free_port(_with_few_deals(block.code)))
    elif block.language == "console":
        for transcript in re.split(r"^\$ ", block.code, flags=re.MULTILINE)[1:]:
            _compare(*transcript.split("\n", 1))
    else:
        assert block.language in ("text", "json"), f"nothing would run this:\n{block.code}"


def _succeed(script):
    status, printed = _run(script)
    assert status == 0, f"{script}\n{printed}"


def _compare(command, shown):
    status, printed = _run(command, typed="".join(f"{line}\n" for line in _TYPED.findall(shown)))
    assert status == (2 if ": error: " in shown else 0), f"{command}\n{printed}"
    wanted = _TYPED.sub(r"\1", shown)
    assert doctest.OutputChecker().check_output(wanted, printed, _LOOSELY), f"{command}\n{printed}"


def _with_few_deals(script):
    def shortened(found):
        return f"{found[1]}{found[2]}-{int(found[2]) + _FEW_DEALS - 1}"

    return re.sub(r"(--seeds |--pysol )(\d+)-(\S*\w)", shortened, script)


def _on_a_free_port(script):
    """For Dask's scheduler."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        return re.sub(r"(?<=[ :])8786\b", str(server.getsockname()[1]), script)


def _run(script, typed=""):
    """The exit status, and all that was printed. What it leaves in the background is ended."""
    rest = [line for line in script.splitlines() if not _is_done_apart(line)]
    variables = {"PATH": os.pathsep.join([_SCRIPTS, os.environ["PATH"]]), "PYTHONPATH": str(ROOT)}
    with TemporaryFile("w+", encoding="utf-8") as printed:
        shell = subprocess.Popen(
            ["bash", "-c", _PRELUDE + "\n".join(rest)],
            stdin=subprocess.PIPE,
            stdout=printed,
            stderr=printed,
            env=os.environ | variables,
            start_new_session=True,
        )
        try:
            shell.communicate(typed.encode())
        finally:
            with suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)
        printed.seek(0)
        return shell.returncode, printed.read()


def _is_done_apart(line):
    if line.startswith("pip install "):
        _check_extras(*shlex.split(line, comments=True)[2:])
    elif line.startswith("cardproof play "):
        _open_and_close(*shlex.split(line, comments=True)[2:])
    else:
        return False
    return True


def _check_extras(requirement):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert requirement in [".", *(f".[{extra}]" for extra in project["optional-dependencies"])]


def _open_and_close(*arguments):
    with in_terminal(*arguments) as (process, expect):
        expect("Quit")
        expect(_BACK_TO_THE_SHELL, after="\x03")
        assert process.wait(60) == 0
