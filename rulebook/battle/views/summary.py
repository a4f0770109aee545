"""How a battle stands, in five lines, worked out from one viewer's views alone."""

from msgspec import Struct

from rulebook.battle.engine.effects import barring
from rulebook.battle.engine.standing import able_to_fire
from rulebook.battle.model.events import counted
from rulebook.battle.model.pieces import DRIVE, FTL, Known, Ship
from rulebook.battle.model.state import View
from rulebook.battle.systems.cloak import LAST_SEEN
from rulebook.battle.systems.sensors import DUMMY
from rulebook.ships.classes import class_of
from rulebook.ships.pricing import npv, weapon_mass
from rulebook.terms import ShipId, Tag


class Strength(Struct, frozen=True):
    """What a side has left of what it brought, as far as the viewer can see."""

    tag: Tag
    ships: int
    of_ships: int
    points: int | None  # none if any of its ships is not fully known
    of_points: int | None


class Summary(Struct, frozen=True):
    lost: list[ShipId]
    taken: list[ShipId]  # prizes, and while the battle lasts those that have struck
    crippled: dict[ShipId, str]  # with what is wrong
    strengths: list[Strength]
    lines: list[str]  # those four, and who holds the field or would, in words


def class_seen(ship: Ship) -> str:
    """Its class, or else the size that sensors give it."""
    if ship.known >= Known.SYSTEMS:
        return class_of(ship.design)
    return ship.design.ship_class or ship.size


def call_sign(ship: Ship) -> str:
    """The id that orders use, and then the class."""
    return f"{ship.id} {class_seen(ship)}"


def owner_of(ship: Ship) -> Tag:
    return ship.owner or ship.side


def summary(view: View, before: View | None = None) -> Summary:
    """Given an earlier view, it names only the ships lost, taken or crippled since."""
    ships = [ship for ship in view.ships if not ship.neutral and _is_real(ship)]
    earlier = {ship.id: _fate(before, ship) for ship in before.ships} if before else {}
    news = [ship for ship in ships if _fate(view, ship) not in ("", earlier.get(ship.id))]
    lost = [ship for ship in news if ship.status == "destroyed"]
    taken = [ship for ship in news if ship.status != "destroyed"]
    left = [ship for ship in ships if not _fate(view, ship)]
    known = {ship.id: _crippling(before, ship) for ship in before.ships} if before else {}
    harms = ((ship, _crippling(view, ship)) for ship in left)
    crippled = [(ship, harm) for ship, harm in harms if harm not in ("", known.get(ship.id))]
    tags = sorted(view.tags, key=lambda tag: tag != view.tag)
    strengths = [_strength(view, tag, [s for s in ships if owner_of(s) == tag]) for tag in tags]
    lines = [
        _listing("Lost", [call_sign(ship) for ship in lost]),
        _listing("Taken", [f"{call_sign(ship)} ({_fate(view, ship)})" for ship in taken]),
        _listing("Crippled", [f"{call_sign(ship)} ({harm})" for ship, harm in crippled]),
        _points_left(view, strengths),
        _field(view, strengths),
    ]
    return Summary(
        lost=[ship.id for ship in lost],
        taken=[ship.id for ship in taken],
        crippled={ship.id: harm for ship, harm in crippled},
        strengths=strengths,
        lines=lines,
    )


def _is_real(ship: Ship) -> bool:
    return ship.status != "vanished" and DUMMY not in ship.effects


def _fate(view: View, ship: Ship) -> str:
    """Nothing, for a ship that is still its owner's."""
    if ship.status == "destroyed":
        return "destroyed"
    if ship.side != owner_of(ship):
        return f"by {ship.side}"
    return "struck" if ship.status == "struck" and not view.result else ""


def _crippling(view: View, ship: Ship) -> str:
    """What keeps a ship from manoeuvring, fighting or jumping away."""
    if ship.known < Known.EVERYTHING:
        return ""
    if effect := barring(ship.effects, "fight on"):
        return effect.phrase
    drive = ship.fitting(DRIVE)
    lacks = []
    if drive and drive.hits and not ship.top_thrust:
        lacks.append("drive")
    is_armed = any(weapon_mass(ship.design).values())
    if ship.active and is_armed and not able_to_fire(view, ship):
        lacks.append("weapons")
    if ship.fitting(FTL) and not ship.working(FTL):
        lacks.append("FTL")
    return f"no {' or '.join(lacks)}" if lacks else ""


def _strength(view: View, tag: Tag, brought: list[Ship]) -> Strength:
    left = [ship for ship in brought if not _fate(view, ship)]

    def points(ships: list[Ship]) -> int | None:
        is_known = brought and all(ship.known == Known.EVERYTHING for ship in ships)
        return sum(npv(ship.design) for ship in ships) if is_known else None

    return Strength(tag, len(left), len(brought), points(left), points(brought))


def _listing(title: str, ships: list[str]) -> str:
    return f"{title}: {', '.join(ships) or 'none'}."


def _points_left(view: View, strengths: list[Strength]) -> str:
    parts = []
    for each in strengths:
        if not each.of_ships:
            parts.append(f"{each.tag} none in sight")
            continue
        if each.points is None:
            worth = "unknown"
        elif each.of_points in (None, each.points):
            worth = f"{each.points}"
        else:
            worth = f"{each.points} of {each.of_points}"
        parts.append(f"{each.tag} {worth} ({counted(each.ships, 'ship')})")
    unseen = view.own.blind or any(
        marker.kind == LAST_SEEN and view.hostile(view.tag, marker.side) for marker in view.markers
    )
    return f"Points left{', of those in sight' if unseen else ''}: {'; '.join(parts)}."


def _field(view: View, strengths: list[Strength]) -> str:
    if view.result:
        holders = view.result.holders
        verb = "hold" if len(holders) > 1 else "holds"
        return f"{' and '.join(holders) or 'Nobody'} {verb} the field."
    if view.field is None:
        return "The field is still to be fought for."
    left: dict[tuple[Tag, ...], int | None] = {(each.tag,): each.points for each in strengths}
    if any(claim.contacts or left.get(claim.sides) is None for claim in view.field.claims):
        return view.field.words
    fewer = [
        f"{c.sides[0]} counts only {c.points}"
        for c in view.field.claims
        if c.points != left[c.sides]
    ]
    return view.field.verdict + (f" ({'; '.join(fewer)})." if fewer else ".")
