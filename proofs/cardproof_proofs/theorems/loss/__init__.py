"""The loss theorem, in `closing`, and the steps to it."""
