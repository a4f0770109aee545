"""Calling a player's own address when there is a turn, a battle or a result."""
