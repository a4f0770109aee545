"""Exports that anyone can replay, to see that no order, roll or result was changed."""
