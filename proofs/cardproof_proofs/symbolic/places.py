"""Where in the proved source something went wrong."""

import inspect
from collections.abc import Iterable
from pathlib import Path
from types import FrameType
from typing import Final

_PROOFS: Final = Path(__file__).parents[1]


def place(file: str, line: int) -> str:
    return f"{'/'.join(Path(file).parts[-2:])}:{line}"


def place_of(definition: type) -> str:
    return place(inspect.getfile(definition), inspect.getsourcelines(definition)[1])


def first_outside_the_proofs(frames: Iterable[tuple[FrameType, int]]) -> str:
    lines = [(frame.f_code.co_filename, line) for frame, line in frames]
    return place(*next((each for each in lines if _PROOFS not in Path(each[0]).parents), lines[0]))
