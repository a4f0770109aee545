"""What one side knows of a ship. Views, audiences and the choice of targets all ask here."""

from msgspec.structs import replace

from rulebook.battle.engine.effects import EFFECTS, can
from rulebook.battle.model.pieces import DRIVE, FTL, Fitting, Known, Ship
from rulebook.battle.model.state import BattleState
from rulebook.ships.design import Design
from rulebook.ships.races import thrust_rating
from rulebook.terms import Tag

_SHOWN_WITH_DRIVES = {DRIVE, FTL, "screen"}


def knowledge(battle: BattleState, tag: Tag, ship: Ship) -> Known:
    if not battle.hostile(tag, ship.side):
        return Known.EVERYTHING
    side = battle.sides[tag]
    if side.blind or ship.status == "inbound" or not can(ship, "be seen"):
        return Known.NOTHING
    if ship.neutral:
        return Known.EVERYTHING
    if ship.status == "stowed" and ship.host:
        of_tender = knowledge(battle, tag, battle.ship_by_id[ship.host])
        return of_tender if of_tender == Known.EVERYTHING else Known.NOTHING
    return side.scanned.get(ship.id, Known.CONTACT) if battle.options.sensors else Known.EVERYTHING


def as_seen(battle: BattleState, tag: Tag, ship: Ship) -> Ship | None:
    """The ship as that side knows it, built up from what is known."""
    if not battle.hostile(tag, ship.side):
        return ship
    known = knowledge(battle, tag, ship)
    if known == Known.NOTHING:
        return None
    seen = ship if known == Known.EVERYTHING else _outline(battle, ship, known)
    if len(ship.track) > (watched := battle.sides[tag].moves_watched):
        seen = replace(seen, track=ship.track[:watched])
    if ship.effects:
        effects = {name: n for name, n in ship.effects.items() if not EFFECTS[name].secret}
        seen = replace(seen, effects=effects if known >= Known.REVEALED else {})
    if ship.status == "undeployed" and not ship.orbit:
        seen = replace(seen, at=battle.zones[ship.side].centre, speed=0)
    return seen


def targets_for(battle: BattleState, tag: Tag) -> list[Ship]:
    """The enemy ships that a side may attack, as it knows them."""
    exposed = (ship for ship in battle.enemies_of(tag) if can(ship, "be attacked"))
    seen = (as_seen(battle, tag, ship) for ship in exposed)
    return [ship for ship in seen if ship and ship.known >= Known.REVEALED]


def _outline(battle: BattleState, ship: Ship, known: Known) -> Ship:
    design, rating = _known_design(ship.design, known), thrust_rating(ship.design)
    systems = [
        Fitting(each.name, each.type, each.arcs, each.fields, acts_as=each.acts_as)
        for each in ship.systems
        if known >= Known.SYSTEMS
        or (known >= Known.DRIVES and _SHOWN_WITH_DRIVES & {each.type, each.acts_as})
    ]
    return Ship(
        id=ship.id,
        side=ship.side,
        name=ship.name if known >= Known.REVEALED else "Contact",
        design=design,
        size=ship.size if known >= Known.REVEALED else ship.disguise or ship.size,
        status=ship.status,
        known=known,
        movement=ship.movement,
        has_thrusters=ship.has_thrusters,
        # The true value would give a base away before its role is known.
        pivots_freely=battle.options.pivoting == "free" or design.role == "base",
        bought_thrust=(rating, rating) if ship.bought_thrust and known >= Known.DRIVES else None,
        at=ship.at,
        facing=ship.facing,
        course=ship.course,
        speed=ship.speed,
        orbit=ship.orbit,
        hull=design.hull,
        armour=list(design.armour),
        systems=systems,
        conduct=ship.conduct,
        track=ship.track,
    )


def _known_design(design: Design, known: Known) -> Design:
    if known >= Known.SYSTEMS:
        return replace(design, notes="", fighters=())
    outline = Design(name="Unknown", mass=0, hull=0, ftl=False)
    if known >= Known.REVEALED:
        outline = replace(outline, race=design.race, ship_class=design.ship_class)
    if known >= Known.MASS:
        outline = replace(outline, mass=design.mass, role=design.role)
    if known >= Known.DRIVES:
        outline = replace(outline, thrust=design.thrust, ftl=design.ftl)
    return outline
