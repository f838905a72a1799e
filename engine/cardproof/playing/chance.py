"""The only randomness in either game: the choice of a seed."""

import secrets

from cardproof.canfield.deals import MAX_SEED


def random_seed() -> int:
    return secrets.randbelow(MAX_SEED + 1)
