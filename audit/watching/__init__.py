"""The running office checks its own ledger, and stops if anything is amiss."""
