"""The code that the loss theorem is about. The proofs read these files as equations.

So they hold only functions without loops or side effects, in the subset of Python that
`cardproof_proofs.reading.source` accepts. docs/researchers/games.md defines the terms.
"""
