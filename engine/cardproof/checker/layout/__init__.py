"""The layout game. No theorem covers it: a loss in it rests on a written argument."""
