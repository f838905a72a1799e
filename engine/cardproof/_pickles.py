"""Pickles of frozen dataclasses that were made by other releases."""

from dataclasses import fields
from typing import Any, TypeVar

from cardproof.errors import NeedsUpgradeError

_Record = TypeVar("_Record")


def reads_older_pickles(record: type[_Record]) -> type[_Record]:
    """For a slotted dataclass that gains fields: they must come last, and have defaults.

    A pickle lists the values of the fields that its release had, in order.
    """

    def restore(self: Any, values: list[object]) -> None:
        declared = fields(self)
        if len(values) > len(declared):
            raise NeedsUpgradeError(
                f"a field of a pickled {record.__name__} is unknown to this release; "
                "upgrade cardproof"
            )
        for index, field in enumerate(declared):
            value = values[index] if index < len(values) else field.default
            object.__setattr__(self, field.name, value)
        if hasattr(self, "_check_unpickled"):
            self._check_unpickled()

    # Set afterwards because, before Python 3.11.4, `dataclass` replaces one in the class's body.
    record.__setstate__ = restore  # type: ignore[attr-defined]
    return record
