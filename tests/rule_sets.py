"""Sets of rules for tests to loop over."""

PRESETS_WITH_VERDICTS = ("antic", "antic-draw1", "pysol", "solvitaire", "solvitaire-strict")
"""The presets that `data/verdicts.csv` covers."""
