"""What the alien races add to a ship."""

from msgspec import Struct

from rulebook.terms import ShipId


class RaceTraits(Struct, kw_only=True, omit_defaults=True):
    """Each is set by a race's rules, and read by the common ones. The defaults are a human's.

    A ship inherits them, rather than holding them, since the API shows them as its own fields.
    """

    advanced_drive: bool = False  # all of its thrust may go on turning (A2)

    # Sa'Vasku
    bought_thrust: tuple[int, int] | None = None  # a drive that buys it: its rating, and its most
    consumed: int = 0  # boxes that it has itself used up, from the end of the track (A24)

    # Splaarg
    faceless: bool = False  # it has no aft arc to keep clear (Z2)
    partner: ShipId | None = None  # the ship that it flies and fights as one with (Z13)
    shared_thrust: int | None = None  # of the two together
    thrust_lost: int = 0  # apart from drive hits (Z3)
    parties_lost: int = 0  # to leeches, apart from those that die with the hull (Z7)
