"""Plays Canfield from what has been seen, without peeking."""

from cardproof.player.api import Advice, advise

__all__ = ["Advice", "advise"]
