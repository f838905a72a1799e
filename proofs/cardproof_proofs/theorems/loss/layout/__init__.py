"""The play is one of the layout game, and a record of that game keeps up with it."""
