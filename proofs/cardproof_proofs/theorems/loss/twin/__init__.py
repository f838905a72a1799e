"""A record of the twin game keeps up with the play."""
