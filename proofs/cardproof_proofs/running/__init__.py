"""Finds the theorems, puts their queries to a solver, and reports on them."""
