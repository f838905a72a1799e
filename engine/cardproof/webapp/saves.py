"""The terminal's save files, as texts that the page keeps and sends with each request."""

from typing import Generic, TypeVar

from cardproof.errors import CardproofError, NeedsUpgradeError
from cardproof.playing.save_json import NewerFormatError
from cardproof.playing.store import SaveFormat

_Record = TypeVar("_Record")


class DamagedSaveError(CardproofError):
    """The page is to set the text aside, and ask again without it."""


class NewerSaveError(CardproofError):
    """The page is to leave the text alone, and go on without saving."""


class SaveText(Generic[_Record]):
    """It outlives a request, since reading a text replays every game in it."""

    def __init__(self, format: SaveFormat[_Record]) -> None:
        self._format = format
        self.text: str | None = None
        self.record = format.empty

    def load(self, text: str | None) -> bool:
        """Whether the text is another than the last one kept, as after a move in a second tab."""
        if text == self.text:
            return False
        try:
            content = None if text is None else text.encode(errors="replace")
            self.record = self._format.empty if content is None else self._format.decode(content)
        except (NeedsUpgradeError, NewerFormatError) as error:
            raise NewerSaveError(f"your saved game is left as it is, because {error}") from None
        except CardproofError as error:
            raise DamagedSaveError(
                f"your saved game is damaged ({error}), so {self._format.after_damage}"
            ) from None
        self.text = text
        return True

    def keep(self, record: _Record) -> None:
        self.record, self.text = record, self._format.encode(record).decode()
