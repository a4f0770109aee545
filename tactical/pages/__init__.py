"""The pages of a battle: before it, the board, and afterwards."""
