"""What the solver's theorems speak of: words, card numbers, layouts and the twin game."""
