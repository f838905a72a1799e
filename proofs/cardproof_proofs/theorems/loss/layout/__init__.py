"""A record of the layout game keeps up with the play."""
