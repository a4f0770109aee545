"""Advice for a player, from what that player knows: suggested orders, and the odds."""
