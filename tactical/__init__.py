"""Battles: their storage, clocks, orders and boards. It knows nothing of campaigns."""
