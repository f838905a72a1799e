"""setup.py, on a package of one small module and with a compiler that only takes notes."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
NOTING_COMPILER = """#!/bin/sh
echo "$@" >> commands
while [ "$1" != -o ]; do shift; done
touch "$2"
"""


def test_the_kernel_is_built_by_the_cython_that_development_uses():
    required = tomllib.loads((ROOT / "pyproject.toml").read_text())["build-system"]["requires"]
    [cython] = (each for each in required if each.startswith("Cython"))
    assert cython in (ROOT / "constraints.txt").read_text().splitlines()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="its compiler takes no CFLAGS")
def test_the_users_cflags_win_even_over_an_earlier_build(tmp_path):
    shutil.copy(ROOT / "setup.py", tmp_path)
    (tmp_path / "engine").mkdir()
    (tmp_path / "engine" / "small.py").touch()
    (tmp_path / "engine" / "small.pxd").touch()
    (compiler := tmp_path / "cc").write_text(NOTING_COMPILER)
    compiler.chmod(0o755)
    plain = {name: value for name, value in os.environ.items() if name != "CFLAGS"}

    def last_levels(**flags):
        """The -O and -g that count in each command that compiles."""
        (notes := tmp_path / "commands").write_text("")
        env = plain | flags | {"CC": str(compiler), "LDSHARED": str(compiler)}
        subprocess.run([sys.executable, "setup.py", "build_ext"], cwd=tmp_path, env=env, check=True)
        commands = (line.split() for line in notes.read_text().splitlines() if " -c " in line)
        return {
            tuple([word for word in words if word.startswith(kind)][-1] for kind in ("-O", "-g"))
            for words in commands
        }

    assert last_levels() == {("-O3", "-g0")}
    assert last_levels(CFLAGS="-O0 -g") == {("-O0", "-g")}
    assert last_levels(CFLAGS="-O0 -g") == set()
    assert last_levels(CFLAGS="-Wextra") == {("-O3", "-g0")}


def test_a_wheels_test_never_builds_z3():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["cibuildwheel"]
    assert "z3-solver" in settings["test-environment"]["PIP_ONLY_BINARY"]
