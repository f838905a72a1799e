"""Runs inside Pyodide. Packs the engine, and the part of the standard library that it imports.

All is packed as bytecode, so a browser compiles no Python. A module that cannot load fails here.
"""

import importlib
import importlib.util
import marshal
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Final
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_STAGE: Final = Path("/stage")
_OUT: Final = Path("/out")
_UNCOMPILED_TWINS: Final = ("intrinsics", "packing")
_ENCODINGS: Final = (
    *("cp437", "latin_1", "utf_8_sig"),
    *(f"utf_{bits}{order}" for bits in (16, 32) for order in ("", "_le", "_be")),
)
_IMPORTED_LATE: Final = ("traceback", "_pylong", *(f"encodings.{name}" for name in _ENCODINGS))


def main() -> None:
    _import_everything()
    used = {getattr(module, "__file__", None) for module in sys.modules.values()}
    library = next(path for path in sys.path if path.endswith(".zip"))
    with ZipFile(library) as whole:
        names = [name for name in whole.namelist() if f"{library}/{name}" in used]
        _pack("python_stdlib.zip", {name: whole.read(name) for name in names}, optimize=2)
    _pack_staged("engine.zip", [path for path in _STAGE.rglob("*") if str(path) in used])
    for network in _STAGE.rglob("*.weights"):
        _pack_staged(f"{network.name}.zip", [network])


def _import_everything() -> None:
    sys.path.insert(0, str(_STAGE))
    for path in sorted([*_STAGE.rglob("*.py"), *_STAGE.rglob("*.so")]):
        *packages, file = path.relative_to(_STAGE).parts
        if (name := file.partition(".")[0]) not in ("__init__", "__main__", *_UNCOMPILED_TWINS):
            importlib.import_module(".".join([*packages, name]))
    for name in _IMPORTED_LATE:
        importlib.import_module(name)


def _pack_staged(target: str, paths: list[Path]) -> None:
    """The engine keeps its assertions."""
    _pack(target, {str(path.relative_to(_STAGE)): path.read_bytes() for path in paths}, optimize=0)


def _pack(target: str, contents: Mapping[str, bytes], *, optimize: int) -> None:
    with ZipFile(_OUT / target, "w") as archive:
        for name, content in sorted(contents.items()):
            if name.endswith(".py"):
                code = compile(content, name, "exec", dont_inherit=True, optimize=optimize)
                header = importlib.util.MAGIC_NUMBER + bytes(12)
                name, content = f"{name}c", header + marshal.dumps(code)
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, 9)


if __name__ == "__main__":
    main()
