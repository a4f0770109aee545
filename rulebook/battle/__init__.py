"""The tabletop battle, as a phase machine."""
