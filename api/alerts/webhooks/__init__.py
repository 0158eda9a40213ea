"""Ledger entries posted to other programs, as the Standard Webhooks specification describes."""
