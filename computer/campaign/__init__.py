"""The computer as a campaign player: it expands, garrisons, builds and attacks."""
