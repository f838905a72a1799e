"""The rules of both games as Z3 formulas: what "correct" means."""
