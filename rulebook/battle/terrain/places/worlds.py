"""Dense worlds and their moons: solid, and with a pull (P1-P6, X25)."""

from msgspec.structs import replace

from rulebook.battle.engine.damage import destroy
from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.terrain import acted, add, terrain
from rulebook.battle.fighters.deck import launch
from rulebook.battle.model.features import STILL, Feature, Layout, Moon
from rulebook.battle.model.geometry import CLOCK, Leg, Point, along, direction_to, distance, rotated
from rulebook.battle.model.pieces import DRIVE, Orbit, Ship
from rulebook.battle.model.shapes import disc
from rulebook.battle.model.state import Scene
from rulebook.battle.phases.deployment import form_up
from rulebook.battle.sequence import SetUpPhase
from rulebook.battle.systems.hangar import groups_aboard
from rulebook.battle.terrain.places.gravity import Well
from rulebook.battle.terrain.places.survey import layout_of
from rulebook.terms import NO_TAG

WORLD, MOON = "world", "moon"
GUARD_RANGE = 10
ORBITAL_SPEED = 5
_JUST_INSIDE = -0.001


def surface_gravity(body: Feature) -> float:
    """In thrust points, at true scale: 10 for a world the size of Earth."""
    return 10 * 2 * body.shape.radius / 13


@terrain(WORLD)
class World(Well):
    title = WORLD
    code = "WLD"
    rule = "P5"
    about = (
        "It blocks fire, and destroys a ship that flies into it. Each turn it draws in every ship"
        " that is not in orbit. FTL drives do not work within 30 MU."
    )
    solid = opaque = stops_missiles = wrecks_hulks = may_have_air = True
    ftl_ban = 30
    usual_size = 4
    compact_pull = 1.0

    def label(self, feature: Feature) -> str:
        air = "airless" if feature.air == "vacuum" else f"{feature.air} air"
        return f"{self.title}, {2 * feature.shape.radius:g} MU across, {air}"

    def touched(self, feature: Feature, legs: tuple[Leg, ...], ship: Ship) -> float | None:
        if ship.orbit and ship.orbit.body == feature.id:
            return None
        # A path that was cut short at the surface ends there, and so still meets it.
        crossing = feature.shape.entry_on(legs, _JUST_INSIDE)
        return None if crossing is None else crossing + 0.0001

    def meet(self, step: Step, feature: Feature, ship: Ship) -> None:
        if feature.air == "vacuum":
            acted(step, feature, ship, "crashes into {it}")
        else:
            _uncontrolled_entry(step, feature, ship)
        destroy(step, ship, feature.id)

    def peril(self, scene: Scene, feature: Feature, ship: Ship) -> float:
        return 1

    def warning(self, scene: Scene, feature: Feature, ship: Ship) -> str:
        return f"crash into {self.name(feature)}"

    def pull(self, scene: Scene, feature: Feature, point: Point) -> Point:
        shape, strength = feature.shape, self.compact_pull
        if scene.options.planets == "true-scale":
            length = max(shape.radius, distance(shape.centre, point))
            strength = surface_gravity(feature) * (shape.radius / length) ** 2
        return along(STILL, direction_to(point, shape.centre), strength)

    def bends_course(self, scene: Scene, ship: Ship) -> bool:
        return scene.options.planets == "true-scale" and ship.movement == "vector"


@terrain(MOON)
class Satellite(World):
    title = MOON
    code = "MOON"
    about = World.about.replace("30 MU", "15 MU")
    ftl_ban = 15
    usual_size = 2
    may_have_air = False
    compact_pull = 0.5


def _uncontrolled_entry(step: Step, world: Feature, ship: Ship) -> None:
    """The ship is lost whatever the roll, but its fighters may get clear (X25)."""
    drive = ship.fitting(DRIVE)
    hull_form = {"none": 4, "partial": 0, "full": -2}[ship.design.streamlining]
    drive_state = (0, 1, 3)[min(2, drive.hits) if drive else 2]
    total = step.roll() + hull_form + drive_state + max(0, ship.speed - ORBITAL_SPEED)
    fate = "crash-lands on" if total <= 2 else "burns up over" if total <= 5 else "plunges into"
    acted(step, world, ship, f"{fate} {{it}}", "X25")
    for group in groups_aboard(step.battle, ship) if total <= 5 else ():
        launch(step, group, ship)


def add_moons(step: Step, world: Feature, moons: tuple[Moon, ...]) -> None:
    for moon in moons:
        out = world.shape.radius + moon.out + moon.across / 2
        at = along(world.shape.centre, CLOCK[moon.bearing], out)
        add(step, MOON, world.origin, disc(at, moon.across))


@during(SetUpPhase.WORLD_IS_LAID_OUT)
def lay_out_world(step: Step) -> None:
    battle = step.battle
    if battle.place != "world":
        return
    layout = layout_of(battle.ground, step.options.planets, step.dice)
    home = battle.zones.get(battle.defender or NO_TAG) if battle.ground.close else None
    at = home.centre if home else battle.arena.centre
    world = add(step, WORLD, "world", disc(at, layout.across), air=layout.air)
    add_moons(step, world, layout.moons)
    if home and battle.defender:
        reach = world.shape.radius + GUARD_RANGE
        battle.zones[battle.defender] = replace(home, radius=reach, all_round=True)
        ahead = replace(home, centre=along(at, home.inward, reach - 2))
        form_up([s for s in battle.undeployed(battle.defender) if s.design.role != "base"], ahead)
    _station_bases(step, world, layout)


def _station_bases(step: Step, world: Feature, layout: Layout) -> None:
    battle, shape = step.battle, world.shape
    tags = (battle.defender,) if battle.defender else battle.tags
    bases = [s for tag in tags for s in battle.undeployed(tag) if s.design.role == "base"]
    for index, base in enumerate(bases):
        outward = rotated(CLOCK[layout.base_bearing], index / len(bases))
        base.at = along(shape.centre, outward, shape.radius + layout.base_height)
        base.orbit = Orbit(world.id, shape.centre, pace=1)
