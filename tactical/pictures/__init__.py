"""Drawings of the table that the board, mail and print all share."""
