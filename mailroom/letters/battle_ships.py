"""The ships in a battle's letter: where each is, what it can reach and hit, and how it is hurt."""

from mailroom.letters import layout
from mailroom.letters.layout import Block
from rulebook.battle.engine.whereabouts import whereabouts
from rulebook.battle.model.geometry import Point, nearest_clock
from rulebook.battle.model.pieces import NEUTRAL, Group, Known, Marker, Ship
from rulebook.battle.model.state import View
from rulebook.battle.views import roster
from rulebook.battle.views.queries import fire_forecasts, weapon_reach
from rulebook.battle.views.summary import call_sign, owner_of
from rulebook.terms import Tag

KEY = (
    "Hull is +armour, and speed ±thrust. Reach is the longest weapon's range. A shot gives the"
    " target, range and mean damage if all hold course."
)
_HEADINGS = ["Ship", "Hull", "At", "Course", "Speed", "Reach"]


def fleet(view: View, tag: Tag) -> list[Block]:
    """A side's ships and fighters that are still in the battle."""
    is_own = tag == view.tag
    ships = [ship for ship in view.ships if ship.side == tag and ship.status != "destroyed"]
    rows = [
        [*_row(ship), _best_shot(view, ship)] if is_own else _row(ship)
        for ship in ships
        if ship.active
    ]
    remarks: dict[str, list[str]] = {}
    for ship in ships:
        if words := "; ".join(_condition(view, ship)):
            remarks.setdefault(words, []).append(ship.id)
    lines = [f"{', '.join(ids)}: {words}." for words, ids in remarks.items()]
    lines += _fighters([group for group in view.groups if group.side == tag and group.strength])
    if not (rows or lines):
        return []
    title = "Your ships" if is_own else "On no side" if tag == NEUTRAL else f"{tag}'s ships"
    blocks = [layout.heading(title)]
    if rows:
        blocks.append(layout.table([*_HEADINGS, "Best shot"] if is_own else _HEADINGS, rows))
    return [*blocks, Block("bullets", lines)] if lines else blocks


def survivors(view: View) -> list[Block]:
    """For the last letter, in which places and courses no longer matter."""
    ships = sorted(
        (
            ship
            for ship in view.ships
            if ship.status not in ("destroyed", "vanished") and not ship.neutral
        ),
        key=lambda ship: ship.side != view.tag,
    )
    rows = [[call_sign(ship), _hull(ship), "; ".join(_lasting(view, ship))] for ship in ships]
    table = layout.table(["Ship", "Hull", "State"], rows)
    return [layout.heading("Survivors"), table] if rows else []


def markers(view: View) -> list[Block]:
    """Those of one side and kind share a line."""
    kinds: dict[str, list[str]] = {}
    for marker in view.markers:
        kind, _, number = marker.id.rpartition(" ")
        kinds.setdefault(f"{marker.side}'s {kind}", []).append(f"{number} {_place(marker)}")
    return layout.section(
        "Markers", [f"{kind} {'; '.join(found)}." for kind, found in kinds.items()]
    )


def _condition(view: View, ship: Ship) -> list[str]:
    """What its row does not show."""
    return [*(_harm(view, ship) if ship.active else []), *roster.states(view, ship, brief=True)]


def _lasting(view: View, ship: Ship) -> list[str]:
    if ship.side != owner_of(ship):
        return [f"{ship.side}'s prize", *_harm(view, ship)]
    return [*([] if ship.active else [whereabouts(view, ship)]), *_harm(view, ship)]


def _harm(view: View, ship: Ship) -> list[str]:
    """An enemy's lost systems show in its thrust and reach, and STATUS lists them."""
    return [] if view.hostile(view.tag, ship.side) else list(roster.harm(ship))


def _row(ship: Ship) -> list[str]:
    thrust = f"±{ship.thrust}" if ship.known >= Known.DRIVES else ""
    reach = str(weapon_reach(ship)) if ship.known >= Known.SYSTEMS else "?"
    cells = [_point(ship.at), _course(ship), f"{ship.speed}{thrust}", reach]
    return [call_sign(ship), _hull(ship), *cells]


def _course(ship: Ship) -> str:
    """Under vector movement a ship need not face the way that it is going."""
    going = nearest_clock(ship.course)
    return (
        f"{going} facing {ship.facing}" if ship.speed and going != ship.facing else f"{ship.facing}"
    )


def _hull(ship: Ship) -> str:
    if ship.known < Known.EVERYTHING:
        return "?"
    armour = sum(ship.armour)
    return f"{ship.hull}/{ship.design.hull}" + (f"+{armour}" if armour else "")


def _point(point: Point) -> str:
    return f"{round(point[0])},{round(point[1])}"


def _best_shot(view: View, ship: Ship) -> str:
    best = next(iter(fire_forecasts(view, ship.id)), None)
    if best is None:
        return "none"
    if not best.expected:
        return f"none at {best.distance:.0f}"
    return f"{best.target} at {best.distance:.0f}: {best.expected:.1f}"


def _fighters(groups: list[Group]) -> list[str]:
    """Place by place, with each group's strength, and its kind unless it is standard."""
    places: dict[str, list[str]] = {}
    for group in groups:
        place = f"at {_point(group.at)}" if group.flying else group.status
        kind = "" if group.kind == "standard" else f" {group.kind.replace('_', '-')}"
        places.setdefault(place, []).append(f"{group.id} ({group.strength}{kind})")
    parts = [f"{', '.join(found)} {place}" for place, found in places.items()]
    return [f"Fighters: {'; '.join(parts)}."] if parts else []


def _place(marker: Marker) -> str:
    place = f"on {marker.host}" if marker.host else f"at {_point(marker.at)}"
    facts = [place, f"radius {marker.radius:g}" if marker.radius else "", marker.note]
    return ", ".join(filter(None, facts))
