"""The names that a side's orders may use, from its view and nothing else."""

from rulebook.battle.model.pieces import IN_THE_BATTLE, Known, Ship
from rulebook.battle.model.state import View
from rulebook.orders.grammar import IN_ASSAULTS, IN_BATTLES
from rulebook.orders.plain.lexicon import KnownShip, Lexicon
from rulebook.ships.classes import CLASS_NAMES, class_of


def lexicon_of(view: View) -> Lexicon:
    return Lexicon(
        kinds=IN_ASSAULTS if view.fight else IN_BATTLES,
        tag=view.tag,
        turn=view.turn,
        ships=tuple(_known(view, ship) for ship in view.ships if ship.side == view.tag),
        enemies=tuple(_known(view, ship) for ship in view.ships if ship.side != view.tag),
        fleets=dict.fromkeys(view.own.fleets.values(), ""),
    )


def _known(view: View, ship: Ship) -> KnownShip:
    """A ship that has left the battle keeps its name, but is no longer one of "the destroyers"."""
    if ship.known < Known.REVEALED:
        return KnownShip(ship.id)
    if ship.status not in IN_THE_BATTLE:
        return KnownShip(ship.id, ship.name)
    if ship.side != view.tag:
        code = ship.design.ship_class
        design = ship.design.name if ship.known >= Known.SYSTEMS else ""
        return KnownShip(ship.id, ship.name, design, code if code in CLASS_NAMES else "")
    return KnownShip(
        ship.id,
        ship.name,
        ship.design.name,
        class_of(ship.design),
        fleet=view.own.fleets.get(ship.id, ""),
        worn=True,  # No two ships on a table are alike, since each has its own place.
        speed=ship.speed,
        vector=ship.movement == "vector",
    )
