"""The campaign, as a phase machine."""
