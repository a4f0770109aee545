"""Measurements, and their own tests. They borrow helpers from `tests`, never the reverse."""
