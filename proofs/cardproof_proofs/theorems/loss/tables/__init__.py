"""The tables and moves of a play, as the sets of cards that the checker works with."""
