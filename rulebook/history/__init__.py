"""The story of a campaign (C40, C41), drawn from its steps. No rule reads any of it."""
