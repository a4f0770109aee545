"""Text as people and their programs write it. It knows nothing of the game."""
