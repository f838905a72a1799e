"""Replays a line of moves in proved code. The solver calls this for every line that it finds."""
