"""The exact game and the counted game, which take any rules. See docs/researchers/games.md."""
