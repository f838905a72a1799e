"""The theorems of a user's own files. `cardproof_proofs.api` has what those files import."""
