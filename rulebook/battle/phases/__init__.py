"""The phases of a turn (B5): what every battle does, whatever is in it."""
