"""The replay, in the subset that the proofs read. `make headers` writes the .pxd."""
