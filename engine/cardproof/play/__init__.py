"""The two terminal games. Nothing here is public."""
