"""Canfield's save file: the running total and the unfinished games."""

from cardproof.play.canfield.game import Record
from cardproof.play.canfield.save_format import decode, encode
from cardproof.play.store import SaveFile, SaveFormat


class Store(SaveFile[Record]):
    format = SaveFormat("canfield", Record(), encode, decode, "the total starts from $0")
