"""The searches that both sets of games share. They know no card."""
