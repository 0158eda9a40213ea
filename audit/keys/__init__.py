"""The ledger's signing key, as owners meet it."""
