"""What the Canfield theorems are stated with."""
