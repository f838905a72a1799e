"""The exact game and the counted game, which take any rules. See docs/family.md."""
