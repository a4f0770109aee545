"""A second world, which may have rings (H11)."""

from rulebook.battle.terrain.battlezone import CLOUD, FIELD, Site, phenomenon
from rulebook.battle.terrain.features import Feature
from rulebook.battle.terrain.kinds import features, remove
from rulebook.battle.terrain.places.survey import roll_moons
from rulebook.battle.terrain.places.worlds import MOON, WORLD, add_moons
from rulebook.battle.terrain.shapes import Shape, disc
from rulebook.battle.turn import Turn


@phenomenon("double-planet")
def lay_double_planet(site: Site) -> None:
    for _ in range(1 if features(site.turn.battle, WORLD) else 2):
        _lay_world(site)


def _lay_world(site: Site) -> None:
    turn, zone = site.turn, site.zone.strength
    face = turn.roll() if zone <= 5 else 1
    large = zone == 5 and face >= 4
    across = 8 + turn.total(2) if large else 7 + turn.roll(3) if face == 6 else turn.roll()
    if world := site.put(WORLD, lambda at: disc(at, across)):
        add_moons(turn, world, roll_moons(turn.dice, across))
        _drop_crowded_moons(turn)
        for _ in range(turn.roll(3) if large and turn.roll() >= 5 else 0):
            width, inner = 0.4 * turn.roll(), across / 2 + 2 * turn.roll()
            ring = Shape(world.shape.centre, inner + width, hollow=inner)
            site.add(CLOUD if turn.roll() <= 4 else FIELD, ring, tied_to=world.id)


def _drop_crowded_moons(turn: Turn) -> None:
    """H4 drops a thing that would overlap a body or a ship that is already there."""
    battle = turn.battle
    for moon in features(battle, MOON):
        others: list[Feature] = [f for f in features(battle, WORLD, MOON) if f is not moon]
        crowded = any(moon.shape.overlaps(other.shape) for other in others) or any(
            moon.shape.gap(ship.at) < 1 for ship in battle.ships if ship.active or ship.orbit
        )
        if crowded and moon.origin == "double-planet":
            remove(turn, moon)
