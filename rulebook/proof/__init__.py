"""Exports that anyone can replay, to see that no order, roll or result was changed."""

RULES_VERSION = 1
"""Stored with every step. Raise it when the same inputs would come to a different state."""
