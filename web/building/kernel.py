"""Stages the engine for Pyodide, with its compiled modules as WebAssembly.

Their C is what setup.py generates, compiled against Python's stable ABI. So the headers of any
Python will do, and Emscripten is not needed. This is not Pyodide's supported way to build: the
comparison with the native engine in tests/web decides each upgrade of Pyodide or Zig.
"""

import hashlib
import shutil
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import Final

from cardproof.machine import cores

BUILD: Final = Path("build/web")

_GENERATED_C: Final = Path("build/cython")
_CONFIGURATION: Final = Path(__file__).with_name("pyconfig.h")
_ZIG: Final = Path(str(files("ziglang")))
_LIBC: Final = ("include", "libc/include/wasm-wasi-musl", "libc/include/generic-musl")
_COMPILE: Final = [
    *("clang", "--target=wasm32-wasi", "-nostdinc", f"-I{BUILD / 'include'}"),
    *(f"-isystem{_ZIG / 'lib' / folder}" for folder in _LIBC),
    *("-DPy_LIMITED_API=0x030B0000", "-DNDEBUG", "-fPIC", "-fvisibility=hidden", "-O2", "-fwrapv"),
    *("-msimd128", "-Werror=shift-count-overflow", "-Werror=constant-conversion"),
]
_LINK: Final = [
    *("wasm-ld", "-shared", "--experimental-pic"),
    *("--strip-all", "--unresolved-symbols=import-dynamic"),
]
_LEFT_OUT: Final = shutil.ignore_patterns(
    *("__pycache__", "*.so", "*.pyd", "py.typed"),
    *("cli", "gym", "play", "survey", "testing", "page", "*plot*", "counting_report.py"),
    *("learner.*", "training.py"),
)


def stage_engine() -> Path:
    """Returns the folder, which has `cardproof` and the one library that it needs."""
    subprocess.run([sys.executable, "setup.py", "--quiet", "--name"], check=True)  # makes the C
    shutil.copytree(sysconfig.get_path("include"), BUILD / "include", dirs_exist_ok=True)
    shutil.copy(_CONFIGURATION, BUILD / "include")
    shutil.rmtree(stage := BUILD / "stage", ignore_errors=True)
    shutil.copytree("engine/cardproof", stage / "cardproof", ignore=_LEFT_OUT)
    shutil.copytree(str(files("pysol_cards")), stage / "pysol_cards", ignore=_LEFT_OUT)
    modules = _take_out_compiled_sources(stage)
    with ThreadPoolExecutor(cores()) as pool:
        for target, built in zip(modules, pool.map(_compiled, modules.values()), strict=True):
            shutil.copy(built, target)
    return stage


def _take_out_compiled_sources(stage: Path) -> dict[Path, Path]:
    """So that nothing can run uncompiled unnoticed. Returns the C file for each module."""
    runtime = _GENERATED_C / "build/cython/_cython_runtime.c"
    modules = {stage / "cardproof/_cython_runtime.abi3.so": runtime}
    for header in sorted(stage.rglob("*.pxd")):
        header.unlink()
        source = (_GENERATED_C / "engine" / header.relative_to(stage)).with_suffix(".c")
        if source.exists():
            header.with_suffix(".py").unlink()
            modules[header.with_suffix(".abi3.so")] = source
    return modules


def _compiled(source: Path) -> Path:
    tools = repr((_COMPILE, _LINK, sys.version, version("ziglang"))).encode()
    key = hashlib.sha256(source.read_bytes() + _CONFIGURATION.read_bytes() + tools).hexdigest()
    module = BUILD / "cache" / f"{key[:24]}.so"
    if not module.exists():
        module.parent.mkdir(exist_ok=True)
        unlinked, draft = module.with_suffix(".o"), module.with_suffix(".draft")
        subprocess.run([_ZIG / "zig", *_COMPILE, "-c", source, "-o", unlinked], check=True)
        subprocess.run([_ZIG / "zig", *_LINK, unlinked, "-o", draft], check=True)
        unlinked.unlink()
        draft.rename(module)
    return module
