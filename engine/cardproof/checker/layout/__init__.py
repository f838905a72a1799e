"""The layout game with cards at hand. No theorem covers it: it rests on a written argument."""
