"""Proved code that both checkers call: whether a `Table` has supported rules and a valid position.

It keeps to the subset of docs/verification.md, in which a loop is a function that counts down.
"""
