"""Puts the engine where Vite will copy it from, and writes what the front end imports."""

import hashlib
import json
import shutil
import subprocess
from pathlib import Path
from typing import Final

from web.building.kernel import BUILD, stage_engine
from web.building.licences import licences
from web.building.protocol import protocol_in_typescript

from cardproof.canfield import Rules
from cardproof.player.scopes import family_of
from cardproof.player.weights import path_of
from cardproof.webapp.catalogue import catalogue

_GENERATED: Final = Path("web/src/generated")
_PUBLIC: Final = BUILD / "public"


def _is_fetched_at_the_start(name: str) -> bool:
    """Scripts are imported instead, and a network waits until it is needed."""
    return not name.endswith((".mjs", ".weights.zip"))


def main() -> None:
    shutil.rmtree(_PUBLIC, ignore_errors=True)
    (packed := _PUBLIC / "engine").mkdir(parents=True)
    subprocess.run(["node", "web/building/pack.js", stage_engine(), packed], check=True)
    sizes = {path.name: path.stat().st_size for path in sorted(packed.iterdir())}
    # Named by its content, so that no cache can mix the files of two releases.
    digest = hashlib.sha256(b"".join((packed / name).read_bytes() for name in sizes))
    folder = packed.rename(packed.with_name(f"engine-{digest.hexdigest()[:12]}"))
    engine = {
        "folder": folder.name,
        "sizes": {name: size for name, size in sizes.items() if _is_fetched_at_the_start(name)},
        "usual_network": f"{path_of(family_of(Rules())).name}.zip",
    }
    (BUILD / "licences.txt").write_text(licences(), encoding="utf-8")
    _GENERATED.mkdir(exist_ok=True)
    for name, text in {
        "engine.json": json.dumps(engine),
        "catalogue.json": json.dumps(catalogue()),
        "protocol.ts": protocol_in_typescript(),
    }.items():
        (_GENERATED / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
