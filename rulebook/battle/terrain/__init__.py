"""The battlefield: shared geometry and hooks, with one small module for each kind of terrain."""
