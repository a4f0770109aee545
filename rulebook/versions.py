"""Which version of the rules this is."""

RULES_VERSION = 1
"""Stored with every step. Raise it when the same inputs would come to a different state."""
