"""The celestial phenomena, and the lesser features that they are made of."""
