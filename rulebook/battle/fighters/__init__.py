"""Fighter groups (B56-B71)."""
