"""Canfield. Read `cards`, `table`, `rules`, `dealing`, `moves` and `money`, in that order.

`invariant` says which tables are valid, and `shortcuts` states what a solver may skip.
"""
