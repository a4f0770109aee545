"""The order language that every door into the game shares."""
