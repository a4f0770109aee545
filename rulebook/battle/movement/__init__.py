"""The ways in which a ship can fly."""
