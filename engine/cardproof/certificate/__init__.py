"""The format of the evidence for a verdict, as docs/certificates.md gives it."""
