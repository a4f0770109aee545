"""Battles that are fought with miniatures, and whose results are entered by hand (C26)."""
