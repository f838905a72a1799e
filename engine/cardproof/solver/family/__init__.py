"""The solver for every rule set, as docs/family.md describes it. It assumes no twins."""
