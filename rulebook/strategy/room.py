"""The room that is left in a hex, under the limits on a task force (C18, C31, C34)."""

from collections.abc import Iterable
from operator import sub

from msgspec.structs import astuple

from rulebook.ships.limits import Limits, tighter, totals
from rulebook.strategy.caps import SIZES
from rulebook.strategy.fleets import Designs, Ship, at_full_strength, priced
from rulebook.strategy.options import CampaignOptions

Room = Limits
"""What may still be added under each limit. It is below zero where a retreat has overfilled it."""


def room_left(
    ships: Iterable[Ship], designs: Designs, options: CampaignOptions, size: int | None = None
) -> Room:
    """Beside these ships. `size` is their fleet's, if it has one; a task force may grow to any."""
    if size:
        limits, load = options.caps.limits(size), at_full_strength(ships, designs)
    else:
        limits, load = options.task_force, priced(ships, designs)
        if options.fleet_caps:
            limits = tighter(limits, options.caps.limits(SIZES[-1]))
    return Room(*map(sub, astuple(limits), astuple(totals(load))))
