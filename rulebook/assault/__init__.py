"""The deck assault: a boarding action fought square by square inside the ship (K1-K10)."""
