"""Proved code that both checkers call: whether a `Table` has supported rules and a valid position.

It keeps to the subset of docs/contributors/proofs.md. A loop is a function that counts down.
"""
