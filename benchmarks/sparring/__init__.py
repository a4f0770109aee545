"""Scripted opponents for the battle admiral, and the means of scoring it against them."""
