"""Canfield's save file: the running total and the unfinished games."""

from cardproof.playing.canfield.game import Record
from cardproof.playing.canfield.save_format import decode, encode
from cardproof.playing.store import SaveFile, SaveFormat


class Store(SaveFile[Record]):
    format = SaveFormat("canfield", Record(), encode, decode, "the total starts from $0")
