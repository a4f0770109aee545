"""A second world, which may have rings (H11)."""

from rulebook.battle.engine.step import Step
from rulebook.battle.engine.terrain import features, remove
from rulebook.battle.model.features import Feature
from rulebook.battle.model.shapes import Shape, disc
from rulebook.battle.terrain.battlezone import CLOUD, FIELD, Site, phenomenon
from rulebook.battle.terrain.places.survey import roll_moons
from rulebook.battle.terrain.places.worlds import MOON, WORLD, add_moons


@phenomenon("double-planet")
def lay_double_planet(site: Site) -> None:
    for _ in range(1 if features(site.step.battle, WORLD) else 2):
        _lay_world(site)


def _lay_world(site: Site) -> None:
    step, zone = site.step, site.zone.strength
    face = step.roll() if zone <= 5 else 1
    large = zone == 5 and face >= 4
    across = 8 + step.total(2) if large else 7 + step.roll(3) if face == 6 else step.roll()
    if world := site.put(WORLD, lambda at: disc(at, across)):
        add_moons(step, world, roll_moons(step.dice, across))
        _drop_crowded_moons(step)
        for _ in range(step.roll(3) if large and step.roll() >= 5 else 0):
            width, inner = 0.4 * step.roll(), across / 2 + 2 * step.roll()
            ring = Shape(world.shape.centre, inner + width, hollow=inner)
            site.add(CLOUD if step.roll() <= 4 else FIELD, ring, tied_to=world.id)


def _drop_crowded_moons(step: Step) -> None:
    """H4 drops a thing that would overlap a body or a ship that is already there."""
    battle = step.battle
    for moon in features(battle, MOON):
        others: list[Feature] = [f for f in features(battle, WORLD, MOON) if f is not moon]
        crowded = any(moon.shape.overlaps(other.shape) for other in others) or any(
            moon.shape.gap(ship.at) < 1 for ship in battle.ships if ship.active or ship.orbit
        )
        if crowded and moon.origin == "double-planet":
            remove(step, moon)
