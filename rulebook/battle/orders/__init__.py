"""Checking a side's battle orders against its view, and prompting it with more."""
