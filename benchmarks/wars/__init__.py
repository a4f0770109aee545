"""Whole campaigns against the campaign admiral."""
