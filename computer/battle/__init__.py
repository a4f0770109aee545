"""The computer as a battle commander: a view goes in, and plain orders come out."""

from computer.battle.commander import Level, computer_orders, expand_orders, weapons_free
from computer.battle.fighting import Record, fight

__all__ = ["Level", "Record", "computer_orders", "expand_orders", "fight", "weapons_free"]
