"""The tables of a play, as the words that the checker has."""
