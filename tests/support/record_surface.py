"""Records the public surface of a release, in tests/data/surface/VERSION.

Run it once for each release, with the Python that has that release installed:

    cd tests && python -m support.record_surface
"""

import json
from pathlib import Path

from cardproof import __version__
from support.surface_facts import KINDS
from support.surface_values import stored_values

RECORDS = Path(__file__).parents[1] / "data" / "surface"


def main():
    folder = RECORDS / __version__
    folder.mkdir(parents=True)  # a release's record is never rewritten
    for kind, facts in KINDS.items():
        (folder / f"{kind}.txt").write_text("".join(f"{fact}\n" for fact in sorted(set(facts()))))
    (folder / "values.json").write_text(json.dumps(list(stored_values()), indent=2) + "\n")


if __name__ == "__main__":
    main()
