"""The little of Cython's pure-Python mode that the source uses."""

from contextlib import AbstractContextManager

compiled: bool
nogil: AbstractContextManager[None]
