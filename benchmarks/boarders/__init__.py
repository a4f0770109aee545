"""Opponents for the computer in a deck assault."""
