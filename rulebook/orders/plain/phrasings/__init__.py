"""The ways in which each order may be worded, in the templates of `patterns`.

An order with no entry in `REWORDED` may also be worded as its own `syntax` has it. One that begins
with a verb and its ships may be turned round: "Wyvern: ram Nightjar", "Wyvern will flee".
"""

from rulebook.orders.plain.phrasings import (
    bargains,
    battle,
    commands,
    fleets,
    moves,
    stances,
    standing,
)

# These take the place of the order's own syntax.
REWORDED = (
    moves.REWORDED
    | stances.REWORDED
    | fleets.REWORDED
    | commands.REWORDED
    | bargains.REWORDED
    | battle.REWORDED
    | standing.REWORDED
)
# These are understood as well as the order's own syntax.
ALSO_WORDED = commands.ALSO_WORDED | battle.ALSO_WORDED
