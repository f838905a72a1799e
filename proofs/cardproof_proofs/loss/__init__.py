"""What the loss theorem is stated and proved with. `source`, `machine` and `start` are trusted."""
