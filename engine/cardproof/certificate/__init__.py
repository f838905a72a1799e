"""The format of the evidence for a verdict, as docs/programmers/formats.md gives it."""
