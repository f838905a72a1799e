"""Shares the seeds among workers, here or on a cluster."""
