"""The licences of what the site ships besides the page's own libraries, which Vite lists."""

import sysconfig
from importlib.metadata import distribution
from pathlib import Path


def licences() -> str:
    texts = {
        "cardproof": _text_of(Path("LICENSE")),
        "Pyodide, unchanged; its source is at https://github.com/pyodide/pyodide": _text_of(
            Path(__file__).with_name("MPL-2.0.txt")
        ),
        "Python, with a part of its standard library as bytecode": _text_of(
            Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
        ),
        "pysol_cards": distribution("pysol_cards").read_text("licenses/LICENSE"),
    }
    return "".join(f"\n## {name}\n\n{text}\n" for name, text in texts.items())


def _text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8")
