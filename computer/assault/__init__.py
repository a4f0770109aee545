"""The computer in a deck assault, on either side: a view goes in, and plain orders come out."""

from computer.assault.commander import deck_orders

__all__ = ["deck_orders"]
