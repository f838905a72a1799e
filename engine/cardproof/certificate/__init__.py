"""The format of the evidence for a verdict."""
