"""Reviews a game as it was played: what could have been known, and what was only bad luck."""
