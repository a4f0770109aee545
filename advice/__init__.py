"""Help for players: the odds of a battle, and a guided first game."""
