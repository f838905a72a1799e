"""What the theorems about the family's checker speak of."""
