"""If the family's checker accepts a loss, no play beats it, under any rules."""
