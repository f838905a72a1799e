"""What the family's loss theorem is about. Keep to the subset of docs/contributors/proofs.md.

Card `4 * (rank - 1) + suit` is a member of a set. A rank is named by its first card, its `row`.
"""
