"""Compiles every module that has a `.pxd` beside it. All else is in pyproject.toml."""

import os
import re
from multiprocessing import get_start_method
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ENGINE = Path("engine")
PYTHON_ONLY = {"intrinsics", "packing"}  # the .pxd is inlined; the .py holds its Python twin
RUNTIME = "cardproof._cython_runtime"  # Cython's own helpers, compiled once for all modules
CFLAGS = os.environ.get("CFLAGS")
CORES = min(os.cpu_count() or 1, 8)


def default_flags() -> list[str]:
    """They follow the user's on the command line, so each is dropped if the user has a say."""
    defaults = {"-O3": "-O", "-g0": "-g"}
    if CFLAGS is not None:  # they replace Python's own flags, under which the kernel is tested
        defaults["-fwrapv"] = "-f(no-)?(wrapv|trapv|strict-overflow)"
    given = (CFLAGS or "").split()
    return [flag for flag, rival in defaults.items() if not any(re.match(rival, x) for x in given)]


FLAGS = [] if os.name == "nt" else default_flags()

headers = [header for header in sorted(ENGINE.rglob("*.pxd")) if header.stem not in PYTHON_ONLY]
extensions = cythonize(
    [
        Extension(RUNTIME, ["build/cython/_cython_runtime.c"], extra_compile_args=FLAGS),
        *(
            Extension(
                ".".join(header.relative_to(ENGINE).with_suffix("").parts),
                [str(header.with_suffix(".py"))],
                extra_compile_args=FLAGS,
            )
            for header in headers
        ),
    ],
    shared_utility_qualified_name=RUNTIME,
    build_dir="build/cython",
    nthreads=CORES if get_start_method() == "fork" else 0,  # others would run this file again
    include_path=[str(ENGINE)],
    compiler_directives={
        "language_level": 3,
        "annotation_typing": False,  # C types come from the .pxd files and from inference
        "infer_types": True,
        "auto_pickle": False,
        "binding": False,  # plain built-in functions are quicker to call, and to compile
        "boundscheck": False,
        "wraparound": False,
        "initializedcheck": False,
        "cdivision": True,
    },
)
for extension in extensions:
    extension.optional = True  # with no compiler, the same source runs uncompiled


class BuildAllOrNothing(build_ext):
    """Compiled and uncompiled modules cannot call each other, so one failure drops them all."""

    def build_extensions(self) -> None:
        # Setuptools compares only dates, and would keep modules that other flags built.
        record, flags = Path(self.build_temp, "cflags"), repr(CFLAGS).encode()
        self.force = self.force or flags != (record.read_bytes() if record.exists() else b"None")
        self.parallel = self.parallel or CORES  # an editable install drops `setup`'s options
        super().build_extensions()
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_bytes(flags)
        outputs = [Path(self.get_ext_fullpath(extension.name)) for extension in self.extensions]
        if not all(output.exists() for output in outputs):
            for output in outputs:
                output.unlink(missing_ok=True)


setup(ext_modules=extensions, cmdclass={"build_ext": BuildAllOrNothing})
