"""What the theorem of the replay speaks of."""
